% The questions of the Isola handout that can be run.

in_position(N, List, Item) :- nth1(N, List, Item).

next(X, Y, NextX, NextY) :-
    member(Right-Up, [1-0, 0-1, -1-0, 0-(-1), 1-1, 1-(-1), -1-1, -1-(-1)]),
    NextX is X + Right,
    NextY is Y + Up.

find_options((X,Y), Board, Options) :- findall((A,B), (next(X, Y, A, B), memberchk((A,B,-), Board)), Options).

select_one_to_move(c, Options, Square) :- random_member(Square, Options).

select_a_position_to_cross(c, Board, (X,Y)) :- findall(A-B, member((A,B,-), Board), Free), random_member(X-Y, Free).
