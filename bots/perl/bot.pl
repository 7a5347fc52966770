# A bot that speaks the line protocol. Use it as a model for any language that can read and write JSON.
use strict;
use warnings;
use JSON::PP;
use List::Util qw(max sum);

# EDIT THIS. Return [heap, take], with heaps counted from 0. In the parity game, the turn has
# "stones", "mine" and "theirs"; in the others, "heaps". Print debugging to STDERR.
sub choose {
    my ($rules, $turn) = @_;
    my @moves = legal_moves($rules, $turn);
    return $moves[$turn->{seed} % @moves];
}

sub legal_moves {
    my ($rules, $turn) = @_;
    my @heaps = $rules->{game} eq 'parity' ? $turn->{stones} : @{ $turn->{heaps} };
    my $spare = sum(@heaps) - (($rules->{last_stone} // '') eq 'loses' ? 1 : 0);
    my @moves;
    for my $heap (0 .. $#heaps) {
        my $stones = $heaps[$heap];
        my $most = $rules->{max_take} // $stones;
        $most = max(1, int($stones / 2)) if $most eq 'half';
        my @takes = $rules->{takes} ? @{ $rules->{takes} } : 1 .. $most;
        push @moves, map { [$heap, $_] } grep { $_ <= $stones && $_ <= $spare } @takes;
    }
    return @moves;
}

# Each line must be flushed, or the referee waits for it in vain.
STDOUT->autoflush(1);

# The first line has the rules. Decline a game that you do not know.
my $rules = decode_json(scalar <STDIN>);
my $is_known = $rules->{game} =~ /^(nim|subtraction|parity)$/;
print encode_json({ ready => $is_known ? JSON::PP::true : JSON::PP::false }), "\n";

# Each further line asks for a move. Answer with its id.
while (my $line = <STDIN>) {
    my $turn = decode_json($line);
    my ($heap, $take) = @{ choose($rules, $turn) };
    printf qq({"id":%d,"heap":%d,"take":%d}\n), $turn->{id}, $heap, $take;
}
