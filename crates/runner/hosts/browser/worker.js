// The worker in which a handout's page runs one bot, under one set of rules.
//
// The page sends {prepare}, {start} and {order}, and then any number of {questions}. The worker
// replies with {isPrepared} or {failure}; then a handshake reply, {greeting}, to each of {start}
// and {order}; and an {answer} for each question. At any time it may send {printed}; {lacks},
// naming something that the bot needs and a browser does not have; {differs}, naming something that
// the bot uses and that behaves differently in a browser; or {failure}, which has {isExit} if the
// bot exited by itself.
//
// Python needs a snapshot in {prepare}. A worker that is given none sends a {snapshot}, and serves no bot.
/* global makePythonSnapshot, preparePython, prepareJavaScript */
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
  self.addEventListener("message", async ({ data: { prepare, start, order, questions } }) => {
    try {
      if (prepare?.language === "python" && !prepare.snapshot) {
        post({ snapshot: await makePythonSnapshot(prepare) });
      } else if (prepare) {
        host = await (prepare.language === "python" ? preparePython : prepareJavaScript)(prepare, page);
        post({ isPrepared: true });
      } else if (start) {
        await host.start(start);
      } else if (order) {
        await host.order(order);
      } else {
        await host.answer(questions);
      }
    } catch (error) {
      post({ failure: String(error?.message ?? error) });
    }
  });
}
