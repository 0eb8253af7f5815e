% An Isola bot for flat boards: steps at random, and crosses the square nearest a rival. Usage: swipl isola.pl FILE
:- initialization(main, main).

main([File]) :-
    read_file_to_terms(File, Facts, []), member(board(Board), Facts), member(turn(Me), Facts),
    member((X0, Y0, Me), Board), member((XR, YR, Rival), Board), \+ member(Rival, [Me, x, -]),
    findall(X-Y, (member((X, Y, -), Board), abs(X - X0) =< 1, abs(Y - Y0) =< 1), Steps), random_member(SX-SY, Steps),
    aggregate_all(min(D, X-Y), (member((X, Y, Mark), Board), member(Mark, [-, Me]), X-Y \== SX-SY,
                                D is (X - XR)**2 + (Y - YR)**2), min(_, CX-CY)),
    format("~d ~d cross ~d ~d~n", [SX, SY, CX, CY]).
