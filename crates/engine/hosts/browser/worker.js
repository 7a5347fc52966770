// The worker in which a handout's page runs one bot, under one set of rules.
//
// The page sends {prepare}, then {start}, and then any number of {questions}. The worker sends
// {progress} and {isPrepared} or {failure}; then {greeting}; and an {answer} for each question. At
// any time it may send {printed}; {lacks}, with something that the bot wants and a browser has not;
// {differs}, with something that it uses and that works otherwise in a browser; or {failure}, which
// has {isExit} if the bot has ended itself.
/* global preparePython, prepareJavaScript */
{
  const MOST_PRINTED = 20_000;
  const post = self.postMessage.bind(self);
  let room = MOST_PRINTED;
  const page = {
    post,
    print: (text) => {
      if (room > 0) post({ printed: text.length < room ? text : `${text.slice(0, room)}\n[The rest is left out.]\n` });
      room -= text.length;
    },
  };

  let host;
  self.addEventListener("message", async ({ data: { prepare, start, questions } }) => {
    try {
      if (prepare) {
        host = await (prepare.language === "python" ? preparePython : prepareJavaScript)(prepare, page);
        post({ isPrepared: true });
      } else if (start) {
        await host.start(start);
      } else {
        await host.answer(questions);
      }
    } catch (error) {
      post({ failure: String(error?.message ?? error) });
    }
  });
}
