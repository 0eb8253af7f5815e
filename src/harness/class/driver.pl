% Loads a student's program and puts goals to it.
%
% A request is a line on stdin. Its reply is lines of `@crossdrop KIND TEXT` on stdout, and the last has the kind `end`.
% The student's code gets other streams: an empty keyboard, and a screen that keeps nothing.

:- module(crossdrop_driver, []).
:- set_module(base(system)).

:- dynamic channel/1, home/1, fact/1, skipping/0.
:- multifile user:message_hook/3, user:term_expansion/2, user:goal_expansion/2.

serve :-
    stream_property(Requests, alias(user_input)),
    set_stream(Requests, encoding(utf8)),
    prompt(_, ''),
    reply_on(user_output),
    repeat,
    read_string(Requests, "\n", "", End, Line),
    (   End == -1
    ->  !
    ;   flag(crossdrop_messages, _, 0),
        catch((term_string(Request, Line, [module(crossdrop_driver)]), Request -> How = done ; How = raised),
              Error, excuse(Error, How)),
        say(end, How),
        fail
    ).

reply_on(Alias) :-
    stream_property(Channel, alias(Alias)),
    set_stream(Channel, encoding(utf8)),
    set_prolog_flag(encoding, utf8),
    assertz(channel(Channel)).

say(Kind, Text) :-
    channel(Channel),
    (   stream_property(Channel, file_no(2))
    ->  format(Channel, "~w~n", [Text])
    ;   format(Channel, "~n@crossdrop ~w ~w~n", [Kind, Text])
    ),
    flush_output(Channel).

note(Text) :-
    flag(crossdrop_messages, Count, Count + 1),
    split_string(Text, "\n", "", Lines),
    forall((Count < 20, member(Line, Lines), Line \== ""), say(message, Line)).

excuse(crossdrop_halt, halted) :- !.
excuse(error(permission_error(input, past_end_of_stream, _), _), waited) :- !.
excuse(error(resource_error(What), Context), exhausted) :- !,
    message_text(error(resource_error(What), Context), Text),
    split_string(Text, "\n", "", [First|_]),
    note(First).
excuse(error(existence_error(procedure, Name), _), raised) :- !,
    print_message(error, error(existence_error(procedure, Name), _)).
excuse(error(Formal, Context), raised) :- !,
    print_message(error, error(Formal, Context)).
excuse(Ball, raised) :-
    print_message(error, format("Unhandled exception: ~W", [Ball, [quoted(true), max_depth(10)]])).

message_text(Term, Text) :-
    phrase(prolog:translate_message(Term), Lines),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)).

user:message_hook(Term, Kind, Lines) :-
    channel(_),
    memberchk(Kind-Title, [error-'Error', warning-'Warning']),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    (   Term \= error(syntax_error(_), _), source_location(File, Line)
    ->  format(string(Message), "~w: ~w:~w: ~w", [Title, File, Line, Text])
    ;   format(string(Message), "~w: ~w", [Title, Text])
    ),
    note(Message).

% Runs a goal once. A first read of the keyboard meets its end, and a second is an error, which ends a loop of prompts.
apart(Goal) :-
    open_string("", Keyboard),
    set_stream(Keyboard, eof_action(error)),
    open_null_stream(Screen),
    set_stream(Keyboard, alias(user_input)), set_input(Keyboard),
    set_stream(Screen, alias(user_output)), set_stream(Screen, alias(user_error)), set_output(Screen),
    once(Goal).

% Loading

load(File, Directives) :-
    ( Directives == skip -> assertz(skipping) ; true ),
    absolute_file_name(File, Path),
    apart(load_files(user:Path, [])),
    ( source_file_property(Path, module(Module)) -> true ; Module = user ),
    retractall(home(_)), assertz(home(Module)),
    retractall(fact(_)),
    forall((changeable(Head), clause(Head, Body)), assertz(fact((Head :- Body)))).

changeable(Module:Head) :-
    home(Module),
    current_predicate(Module:Name/Arity),
    \+ sub_atom(Name, 0, _, _, $),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, dynamic),
    \+ predicate_property(Module:Head, multifile),
    \+ predicate_property(Module:Head, imported_from(_)).

% What one question asserts must not spoil the next.
restore :-
    forall(changeable(Head), retractall(Head)),
    forall(fact((Module:Head :- Body)), assertz(Module:(Head :- Body))).

in_submission :-
    channel(_),
    prolog_load_context(directory, Folder),
    same_file(Folder, '.').

user:goal_expansion(Goal, Instead) :-
    nonvar(Goal),
    memberchk(Goal-Instead, [halt-throw(crossdrop_halt), halt(_)-throw(crossdrop_halt), trace-true, gtrace-true]),
    in_submission.

user:term_expansion(Term, Tamed) :-
    nonvar(Term),
    ( Term = (:- Goal) ; Term = (?- Goal) ),
    callable(Goal),
    in_submission,
    prolog_load_context(module, Module),
    tamed(Goal, Module, Tamed).

% A directive that runs the student's own code may start the game. Declarations are left alone.
tamed(initialization(_, main), _, []) :- !.
tamed(initialization(Goal, _), Module, Tamed) :- !, tamed(initialization(Goal), Module, Tamed).
tamed(initialization(Goal), Module, (:- initialization(crossdrop_driver:directive(Module, Goal)))) :- !.
tamed(Goal, Module, (:- crossdrop_driver:directive(Module, Goal))) :-
    (   memberchk(Goal, [(_, _), (_ ; _), (_ -> _), catch(_, _, _), halt, halt(_)])
    ->  true
    ;   current_predicate(_, Module:Goal),
        \+ predicate_property(Module:Goal, imported_from(_)),
        \+ predicate_property(Module:Goal, built_in)
    ).

directive(_, _) :- skipping, !.
directive(Module, Goal) :-
    expand_goal(Goal, Expanded),
    (   catch(apart(call_with_inference_limit(Module:Expanded, 3 000 000, How)), Error, excuse(Error, How))
    ->  true
    ;   How = failed
    ),
    Reasons = [halted-"called halt", waited-"waited for the keyboard", inference_limit_exceeded-"did not end",
               failed-"failed"],
    forall(memberchk(How-Reason, Reasons),
           print_message(warning, format("The directive ~q ~w, and was passed over", [Goal, Reason]))).

% Asking

% Times is `all` for every solution, or how often to ask afresh for the first.
ask(Times, Seed, Form, Goal) :-
    home(Module),
    set_random(seed(Seed)),
    (   Times == all
    ->  restore, apart(forall(Module:Goal, answer(Form)))
    ;   forall(between(1, Times, _), (restore, apart(Module:Goal) -> answer(Form) ; say(answer, false)))
    ).

answer(term(Term)) :-
    copy_term_nat(Term, Copy),
    numbervars(Copy, 0, _),
    format(string(Text), "~W", [Copy, [quoted(true), numbervars(true), priority(999), max_depth(30)]]),
    say(answer, Text).
answer(square(Term)) :-
    ( square(Term, X, Y) -> answer(term((X, Y))) ; answer(term(Term)) ).
answer(squares(List)) :-
    ( is_list(List) -> forall(member(Term, List), answer(square(Term))) ; answer(term(no_list(List))) ).

% The handout does not say how to write a square.
square(Term, X, Y) :-
    compound(Term),
    ( Term = (X, Y, _) ; Term = [X, Y] ; Term =.. [_, X, Y] ),
    integer(X), integer(Y), !.

% Playing

% Prints the student's turn in a saved Isola position, and any messages on stderr. The student's code always plays c.
play :-
    current_prolog_flag(argv, [_Submission, Saved]),
    read_file_to_terms(Saved, Facts, []),
    stream_property(Out, alias(user_output)),
    reply_on(user_error),
    ( getenv('CROSSDROP_SEED', Text), atom_number(Text, Seed) -> set_random(seed(Seed)) ; true ),
    (   catch((load('Isola.pl', run), turn(Facts, Turn)), Error, (excuse(Error, How), say(end, How), fail))
    ->  format(Out, "~w ~w cross ~w ~w~n", Turn), flush_output(Out)
    ;   halt(1)
    ).

turn(Facts, [StepX, StepY, CrossX, CrossY]) :-
    memberchk(board(Saved), Facts), memberchk(turn(Me), Facts),
    (   memberchk((X0, Y0, Me), Saved),
        forall(member(step(Piece), Facts), Piece == king), forall(member(cross(Rule), Facts), Rule == any)
    ->  true
    ;   note("A submission plays only by the handout's rules, on a flat board"), fail
    ),
    findall((X, Y), (member((X, Y, -), Saved), abs(X - X0) =< 1, abs(Y - Y0) =< 1), Options),
    chosen(select_one_to_move(c, Options, Step), Step, StepX, StepY),
    findall((X, Y, Mark),
            (   member((X, Y, Old), Saved),
                (   X-Y == StepX-StepY -> Mark = c
                ;   Old == Me -> Mark = (-)
                ;   memberchk(Old, [-, x]) -> Mark = Old
                ;   Mark = h
                )
            ),
            Board),
    chosen(select_a_position_to_cross(c, Board, Cross), Cross, CrossX, CrossY).

chosen(Goal, Square, X, Y) :-
    home(Module),
    (   apart(Module:Goal), square(Square, X, Y)
    ->  true
    ;   functor(Goal, Name, _), format(string(Text), "~w/3 gave no square", [Name]), note(Text), fail
    ).
