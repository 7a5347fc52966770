# Takes one or two stones, as its seed says. It plays the parity game only.
read -r rules
case $rules in *parity*) echo '{"ready":true}' ;; *) echo '{"ready":false}' ;; esac
id=0
while read -r turn; do
    id=$((id + 1))
    case $turn in *[13579]\}) take=2 ;; *) take=1 ;; esac
    echo "{\"id\":$id,\"take\":$take}"
done
