% A Connect Four bot: drops into a random column that has room. Usage: swipl connect4.pl FILE
:- initialization(main, main).

main([File]) :-
    read_file_to_terms(File, [_Drops, TopRow | _], []),
    findall(Column, nth0(Column, TopRow, -), Columns),
    random_member(Column, Columns),
    writeln(Column).
