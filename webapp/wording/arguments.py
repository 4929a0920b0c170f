"""What each argument says: in full as a step of its own, and in a clause as a link of a longer step."""

from collections.abc import Iterable, Iterator

from webapp.deduction import Explanation
from webapp.deduction.facts import Fact, Says, digits_of, notes_for, opposites, places_of
from webapp.deduction.steps import Argument, Step
from webapp.rules import Feedback, Row, feedback, spaced
from webapp.wording.facts import (
    a_digit,
    clause,
    digits_named,
    in_their_places,
    listed,
    places_named,
    reply_named,
    rows_named,
    so_many,
)
from webapp.wording.numbers import in_words


class Words:
    def __init__(self, step: Step, explanation: Explanation) -> None:
        self.step, self.explanation, self.size = step, explanation, explanation.rules.pegs
        self.rows = [explanation.history[number - 1] for number in step.rows]
        self.guess, self.reply = self.rows[0] if self.rows else Row("", Feedback(0, 0))
        self.found = sum(sum(row.reply) for row in self.rows)
        self.places = {fact for fact in step.uses if fact.is_about_a_place}
        self.counts = step.uses - self.places
        self.present = {fact for fact in step.uses if fact.says is Says.AT_LEAST}
        self.digit = min((fact.digit for fact in step.facts or step.uses), default="")
        # Phrases.
        self.name = rows_named(step.rows) if step.rows else ""
        self.pegs, self.blacks = so_many(self.found, "peg"), so_many(self.reply.black, "black peg")
        self.known = self._known() if step.uses else ""
        self.facts = clause(step.facts) if step.facts else ""

    def in_full(self) -> str:
        drew, facts, digit = f"{self.name.capitalize()} drew", self.facts, self.digit
        pegs, blacks, known = self.pegs, self.blacks, self.known and f", and we know that {self.known}"
        match self.step.argument:
            case Argument.NO_PEGS:
                return f"{drew} no pegs, so {facts}."
            case Argument.NO_BLACK_PEGS:
                return f"{drew} no black pegs, so all its digits are in wrong places. So {facts}."
            case Argument.ALL_DIGITS_FOUND:
                digits = listed(sorted(self.guess))
                return f"{drew} {pegs}, one for each digit. So the code is made of {digits}, in some order."
            case Argument.BLACK_PEGS_USED_UP:
                earners = in_their_places(self.step.uses)
                return (
                    f"{drew} just {blacks}, for {earners}. Its other digits are in wrong places, so {facts}."
                )
            case Argument.BLACK_PEGS_NEEDED if not known:
                return f"{drew} {blacks}, so every digit is in the right place."
            case Argument.BLACK_PEGS_NEEDED:
                earners = in_their_places(self._possible(places_of(self.guess)))
                return (
                    f"{drew} {blacks}{known}. Only {earners} can earn {_them(self.reply.black)}, so {facts}."
                )
            case Argument.PEGS_USED_UP:
                return f"{drew} just {pegs}{known}. That uses {_them(self.found)} up, so {facts}."
            case Argument.PEGS_NEEDED if not known:
                return f"{drew} {pegs}, one for each digit, so {facts}."
            case Argument.PEGS_NEEDED:
                earners = digits_named(self._possible(digits_of(self.guess)))
                return f"{drew} {pegs}{known}. Only {earners} can earn {_them(self.found)}, so {facts}."
            case Argument.PEGS_LEFT_OVER if not known:
                return f"{self.name.capitalize()} is all {digit}s and drew {pegs}, so {facts}."
            case Argument.PEGS_LEFT_OVER:
                left = self.found - sum(fact.digit != digit for fact in self.present)
                return (
                    f"{drew} {pegs}{known}. That leaves {so_many(left, 'peg')} for its {digit}s, so {facts}."
                )
            case Argument.COPIES_NEEDED:
                return f"{drew} {pegs}{known}. {self._too_few_without()}, so {facts}."
            case Argument.TOO_MANY_COPIES:
                too_many = [so_many(each.number + 1, each.digit) for each in sorted(self.step.facts)]
                why = f"With {listed(too_many, 'or')} in the code it would have drawn more"
                return f"{drew} just {pegs}{known}. {why}, so {facts}."
            case Argument.NO_WHITE_PEGS:
                return f"{drew} no white pegs, {self._why_white()}. So {facts}."
            case Argument.PEG_MUST_BE_BLACK:
                earn = f"{digit} earns a peg" if len(self.step.facts) == 1 else f"{digit}s earn pegs"
                earned = f"We know that {self.known}, so the {earn} in {self.name}"
                return f"{earned}. That row drew only black pegs, so {facts}."
            case Argument.MISSED_DIGITS_KNOWN if self.present:
                are = "it is" if len(self.present) == 1 else "they are"
                return f"{self._missed()}. We know that {are} {digits_named(self.present)}, so {facts}."
            case Argument.MISSED_DIGITS_KNOWN:
                return f"{self._missed()}. That is the whole code, so {facts}."
            case Argument.NO_ROOM if self.present:
                room = f"Besides {digits_named(self.present)} there is room for just one"
                return f"{self._missed()}. {room}, so {facts}."
            case Argument.NO_ROOM:
                return f"{self._missed()}. That leaves no room for two more of anything, so {facts}."
            case Argument.MISSED_DIGITS_NEEDED:
                return f"{self._missed()}. {_sentence_case(self._missed_can_be())}, so {facts}."
            case Argument.ONE_PLACE_DIFFERS:
                return self._one_place_differs()
            case Argument.DIGITS_SWAPPED if not known:
                worse, better = (
                    digits_of(row.guess) for row in sorted(self.rows, key=lambda r: sum(r.reply))
                )
                earned = "a peg" if len(better - worse) == 1 else "pegs"
                right, wrong = digits_named(better - worse), digits_named(worse - better)
                why = f"{right} earned {earned}, and {wrong} did not"
                return f"{_sentence_case(self._swap())}. So {why}: {facts}."
            case Argument.DIGITS_SWAPPED:
                return f"{_sentence_case(self._swap())}. We know that {self.known}, so {facts}."
            case Argument.ONLY_DIGIT_LEFT:
                return f"Every other digit is ruled out of {places_named(self.step.facts)} place, so {facts}."
            case Argument.ONLY_PLACE_LEFT if not self.places:
                return f"We know that {self.known}, so {facts}."
            case Argument.ONLY_PLACE_LEFT:
                wanted = f"{clause(self.counts)}, but not in {places_named(self.places, 'or')} place"
                room = so_many(self.size - len(self.places), "place")
                return f"{_sentence_case(wanted)}. That leaves only {room}, so {facts}."
            case Argument.FALLS_INTO_PLACE:
                first, *rest = self._links()
                return f"Now {first}. Then {listed(rest)}."
            case Argument.NO_PLACE_LEFT:
                return f"{digit} is ruled out of every place, so {facts}."
            case Argument.COUNT_USED_UP:
                used = f"the only {digit}" if len(self.places) == 1 else f"all the {digit}s"
                return f"We know that {self.known}. That is {used}, so {facts}."
            case Argument.TRY_EACH_CODE:
                return self._each_code_tried()
            case _:
                return f"{_sentence_case(self._supposition())}. So {facts}."

    def in_brief(self) -> str:
        name, facts, digit = self.name, self.facts, self.digit
        match self.step.argument:
            case Argument.NO_PEGS | Argument.ALL_DIGITS_FOUND:
                return f"{name} drew {self.pegs}, so {facts}"
            case Argument.NO_BLACK_PEGS:
                return f"{name} drew no black pegs, so {facts}"
            case Argument.NO_WHITE_PEGS | Argument.PEG_MUST_BE_BLACK:
                return f"{name} drew no white pegs, so {facts}"
            case Argument.BLACK_PEGS_USED_UP:
                return f"{name} has no black peg to spare, so {facts}"
            case Argument.BLACK_PEGS_NEEDED:
                return f"{name} can only get its {self.blacks} if {facts}"
            case Argument.PEGS_USED_UP:
                return f"{name} has no peg to spare, so {facts}"
            case Argument.TOO_MANY_COPIES:
                return f"{name} drew just {self.pegs}, so {facts}"
            case Argument.PEGS_NEEDED | Argument.COPIES_NEEDED | Argument.PEGS_LEFT_OVER:
                return f"{name} can only get its {self.pegs} if {facts}"
            case Argument.MISSED_DIGITS_KNOWN if self.found == self.size:
                return f"{name} found the whole code between them, so {facts}"
            case Argument.MISSED_DIGITS_KNOWN | Argument.NO_ROOM if name:
                return f"{name} missed only {self._digits_missed()} of the code, so {facts}"
            case Argument.MISSED_DIGITS_KNOWN | Argument.NO_ROOM:
                return f"the code has only {self._digits_missed()}, so {facts}"
            case Argument.MISSED_DIGITS_NEEDED if name:
                return f"to make up the {self._digits_missed()} that {name} missed, {facts}"
            case Argument.MISSED_DIGITS_NEEDED:
                return f"to make up {self._digits_missed()}, {facts}"
            case Argument.ONE_PLACE_DIFFERS:
                return f"{name} differ in just one place, which shows that {facts}"
            case Argument.DIGITS_SWAPPED:
                return f"{self._swap()}, so {facts}"
            case Argument.ONLY_DIGIT_LEFT:
                return f"only {digit} is left for {places_named(self.step.facts)} place"
            case Argument.ONLY_PLACE_LEFT:
                which = (
                    "the"
                    if self.size - len(self.places) == 1
                    else "the last"
                    if len(self.step.facts) == 1
                    else ""
                )
                which = f"{which} {digit}" if which else f"the {digit}s"
                return f"{which} can only go {places_named(self.step.facts)}"
            case Argument.NO_PLACE_LEFT:
                return f"no place is left for {a_digit(digit)}"
            case Argument.COUNT_USED_UP:
                return f"there is no other {digit}, so {facts}"
            case Argument.SUPPOSE:
                return f"{facts} ({self._supposition()})"
            case _:
                return self.what_breaks()

    def what_breaks(self) -> str:
        name, uses = self.name, self.step.uses
        match self.step.argument:
            case Argument.TOO_MANY_BLACK:
                more = f"{so_many(len(uses), 'black peg')}, for {in_their_places(uses)}"
                return f"{name} would get {more}, and it drew {_only(self.reply.black)}"
            case Argument.TOO_FEW_BLACK:
                most = _at_most(len(self._possible(places_of(self.guess))), "black peg")
                return f"{name} would get {most}, and it drew {in_words(self.reply.black)}"
            case Argument.TOO_MANY_WHITE:
                digits = sorted({fact.digit for fact in uses})
                earners = listed(f"its {each}{'s' * (self.guess.count(each) > 1)}" for each in digits)
                whites = so_many(self.reply.white + 1, "white peg")
                return f"{name} would get {whites}, for {earners}, and it drew {_only(self.reply.white)}"
            case Argument.TOO_MANY_PEGS:
                more = f"{so_many(len(uses), 'peg')}, for {digits_named(uses)}"
                return f"{name} would get {more}, and it drew {_only(self.found)}"
            case Argument.TOO_FEW_PEGS:
                most = _at_most(len(self._possible(digits_of(self.guess))), "peg")
                return f"{name} would get {most}, and it drew {in_words(self.found)}"
            case Argument.TOO_MANY_DIGITS if not self.present:
                return f"{name} drew {self.pegs} for different digits, and the code has {_only(self.size)}"
            case Argument.TOO_MANY_DIGITS:
                parts = [f"the {in_words(self.found)} that {name} found"] if self.found else []
                parts.append(digits_named(self.present))
                needed = so_many(self.found + len(self.present), "digit")
                return f"the code would need {needed}: {', plus '.join(parts)}"
            case Argument.TOO_FEW_DIGITS:
                left = self._possible(self._missable())
                wanted = f"the {self._digits_missed()} that {name} missed" if name else self._digits_missed()
                supply = f"only {digits_named(left)}" if left else "nothing"
                return f"there would be {supply} to make up {wanted}"
            case Argument.SAME_GUESS:
                return f"{name} are the same guess, with different replies"
            case Argument.SWAP_DISAGREES if digits_of(self.guess) == digits_of(self.rows[1].guess):
                return f"{name} have the same digits, so they should have drawn as many pegs as each other"
            case Argument.SWAP_DISAGREES:
                return f"{self._swap()}, which cannot be{f' if {self.known}' if uses else ''}"
            case Argument.EMPTY_PLACE if any(fact.says is Says.THERE for fact in uses):
                return f"two digits would share {places_named(uses)} place"
            case Argument.EMPTY_PLACE if self.places:
                return f"no digit would be left for {places_named(self.places)} place"
            case Argument.EMPTY_PLACE:
                return "no digit would be left at all"
            case Argument.TOO_FEW_PLACES:
                room = "no place" if len(self.places) == self.size else "too few places"
                copies = digits_named(digits_of(self.digit * max(self.counts).number))
                return f"{room} would be left for {copies}"
            case _:
                return f"{clause(self.places)}, though {clause(self.counts)}"

    def _known(self) -> str:
        """A limit that no step has stated comes from the places that are left, and says so."""
        limits = {
            fact for fact in self.counts - self.present if fact.number and self.explanation.rules.repeats
        }
        unstated = limits - notes_for(self.explanation.rules).implied_by(_stated(self.explanation.steps))
        room = {fact.digit: fact.number for fact in sorted(unstated, reverse=True)}
        rest = {fact for fact in self.step.uses if not (fact in limits and fact.digit in room)}
        parts = [f"{digit} has only {so_many(room[digit], 'place')} left" for digit in sorted(room)]
        return listed([clause(rest), *parts] if rest else parts)

    def _links(self) -> list[str]:
        return [Words(link, self.explanation).in_brief() for link in self.step.links]

    def _supposition(self) -> str:
        *links, end = self._links()
        following = f"{'; '.join(links)}; but then {end}" if links else end
        return f"suppose {clause(opposites(self.step.facts))}: then {following}"

    def _possible(self, claims: Iterable[Fact]) -> set[Fact]:
        """Those that the step does not know to be false."""
        notes = notes_for(self.explanation.rules)
        return set(claims) - opposites(notes.add(notes.blank, self.step.uses - self.present))

    def _too_few_without(self) -> str:
        digits = sorted(fact.digit for fact in self.step.facts)
        if len(digits) > 1:
            return f"It needs {listed(f'its {digit}s' for digit in digits)} to get that many"
        others = sum(claim.digit != self.digit for claim in self._possible(digits_of(self.guess)))
        return f"Without its {self.digit}s it could get only {in_words(others)}"

    def _why_white(self) -> str:
        """Why a copy of the digit somewhere else would have earned the row a white peg."""
        elsewhere = f"{a_digit(self.digit)} in any other place"
        if self.places:
            its = f"its {self.digit} in {places_named(self.places)} place"
            return f"and we know that {its} is wrong: {elsewhere} would have earned one"
        if self.counts and not self.explanation.rules.repeats:
            return f"and no digit repeats: {elsewhere} would have earned one"
        if self.counts:
            return f"and we know that {self.known}: {elsewhere} would have earned one"
        return f"and at least one of its {self.digit}s is wrong: {elsewhere} would have earned one"

    def _missable(self) -> frozenset[Fact]:
        """The digits that the rows did not try."""
        return notes_for(self.explanation.rules).counts.difference(
            *(digits_of(row.guess) for row in self.rows)
        )

    def _digits_missed(self) -> str:
        return so_many(self.size - self.found, "digit")

    def _missed(self) -> str:
        if not self.rows:
            return f"The code has {self._digits_missed()}"
        drew = f"{self.name.capitalize()} drew {self.pegs}"
        if len(self.rows) > 1:
            drew += " between them, all for different digits"
        if self.found == self.size:
            return drew
        return (
            f"{drew}, so {'it' if len(self.rows) == 1 else 'they'} missed {self._digits_missed()} of the code"
        )

    def _missed_can_be(self) -> str:
        own, possible = {fact.digit for fact in self.step.facts}, self._possible(self._missable())
        if len(possible) == self.size - self.found:
            return (
                f"only {digits_named(possible)} {'is' if len(possible) == 1 else 'are'} left to choose from"
            )
        if len(own) > 1:
            return f"there is little left to choose from: {digits_named(possible)}"
        if others := [claim for claim in possible if claim.digit not in own]:
            return f"apart from {self.digit}s there can only be {digits_named(others)}"
        return f"only {self.digit}s are left to choose from"

    def _one_place_differs(self) -> str:
        first, second = self.rows
        place = places_named(places_of(first.guess) - places_of(second.guess))
        differ = f"{self.name.capitalize()} differ only in {place} place"
        if first.reply.black == second.reply.black:
            return f"{differ}, and the black pegs did not change. Neither is right there, so {self.facts}."
        better = self.step.rows[second.reply.black > first.reply.black]
        return f"{differ}, and row {better} drew one more black peg. So {self.facts}."

    def _swap(self) -> str:
        (earlier, later), (first, second) = self.step.rows, self.rows
        before, after = digits_of(first.guess), digits_of(second.guess)
        gain = sum(second.reply) - sum(first.reply)
        change = (
            f"{so_many(abs(gain), 'peg')} {'more' if gain > 0 else 'fewer'}" if gain else "just as many pegs"
        )
        swap = f"{digits_named(after - before)} in place of {digits_named(before - after)}"
        return f"row {later} has row {earlier}'s digits with {swap}, and it drew {change}"

    def _each_code_tried(self) -> str:
        wrong = [code for code in self.step.codes if feedback(code, self.guess) != self.reply]
        if len(wrong) == 1:
            drawn = reply_named(feedback(wrong[0], self.guess))
            why = f"With {spaced(wrong[0])}, {self.name} would have drawn {drawn} instead"
        else:
            right = listed(spaced(code) for code in self.step.codes if code not in wrong)
            why = f"Only {right} would give {self.name} its {reply_named(self.reply)}"
        codes = listed(map(spaced, self.step.codes), "or")
        return f"By now the code can only be {codes}. {why}, so {self.facts}."


def _stated(steps: Iterable[Step]) -> Iterator[Fact]:
    for step in steps:
        yield from step.facts
        yield from _stated(step.links)
        if step.argument is Argument.SUPPOSE:
            yield from opposites(step.facts)


def _them(count: int) -> str:
    return "it" if count == 1 else "them"


def _only(count: int) -> str:
    return f"only {in_words(count)}" if count else "none"


def _at_most(count: int, noun: str) -> str:
    return f"at most {so_many(count, noun)}" if count else f"no {noun}"


def _sentence_case(text: str) -> str:
    return text[0].upper() + text[1:]
