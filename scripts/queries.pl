% A solution to the four Connect Four queries, for SWI-Prolog. It prints what `crossdrop query` prints.
%
%     swipl scripts/queries.pl fewestdrops board.txt
%
% A game is the file's framed rows, from the top.

:- initialization(main, main).

main([Query, File]) :-
    read_file_to_terms(File, Lists, []),
    include([[x|_]]>>true, Lists, Game),
    writeln(game),
    maplist(writeln, Game),
    ( answer(Query, Game) -> writeln(true) ; writeln(false) ).

answer(columnsandplayers, Game) :- columnsAndPlayers(Game).
answer(notstackedteammates, Game) :- notStackedTeammates(Game).
answer(notdiagonalteammates, Game) :- notDiagonalTeammates(Game).
answer(fewestdrops, Game) :-
    setof(Drops, fewestDrops(Game, Drops), Paths),
    writeln(paths),
    maplist(writeln, Paths).

% Columns count from 1 inside the frame, and rows from 0 at the top.
cell(Game, Column, Row, Cell) :-
    nth0(Row, Game, Cells),
    nth0(Column, Cells, Cell).

piece(Game, Column, Row, Player) :-
    cell(Game, Column, Row, Player),
    integer(Player).

columnsAndPlayers([Top|Rows]) :-
    length(Top, FramedWidth),
    aggregate_all(max(Player), piece([Top|Rows], _, _, Player), Players),
    FramedWidth mod 2 =:= Players mod 2.

notStackedTeammates(Game) :- \+ run(Game, 0, 1, 2, _).

notDiagonalTeammates(Game) :- \+ run(Game, 1, 1, 2, _), \+ run(Game, -1, 1, 2, _).

% Player has Length pieces in a line whose steps go Right and Down.
run(Game, Right, Down, Length, Player) :-
    piece(Game, Column, Row, Player),
    Last is Length - 1,
    forall(between(1, Last, Step),
           ( C is Column + Step * Right, R is Row + Step * Down, C >= 0, cell(Game, C, R, Player) )).

% The order of the drops does not change where they land, so only rising lists are searched.
fewestDrops(Game, Drops) :-
    aggregate_all(count, cell(Game, _, _, -), Room),
    between(0, Room, Count),
    length(Rising, Count),
    findall(Rising, wins(Game, 1, Rising), Winners),
    Winners \= [],
    !,
    member(Winner, Winners),
    distinct(Drops, permutation(Winner, Drops)).

wins(Game, _, []) :-
    once(( member(Right-Down, [1-0, 0-1, 1-1, (-1)-1]), run(Game, Right, Down, 4, 1) )).
wins([Top|Rows], Least, [Column|Drops]) :-
    nth0(Column, Top, -),
    Column >= Least,
    drop(Column, [Top|Rows], Next),
    wins(Next, Column, Drops).

drop(Column, [Row, Below|Rows], [Row|Next]) :-
    nth0(Column, Below, -),
    !,
    drop(Column, [Below|Rows], Next).
drop(Column, [Row|Rows], [Filled|Rows]) :-
    nth0(Column, Row, -, Others),
    nth0(Column, Filled, 1, Others).
