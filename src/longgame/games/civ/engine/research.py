"""The two trees: technologies, paid for with science, and civics, with culture."""

from collections.abc import Container

from longgame.core.errors import Illegal
from longgame.games.civ.api.notices import Notice
from longgame.games.civ.engine import government
from longgame.games.civ.engine.economy import income, turns_for
from longgame.games.civ.engine.state import Deed, Empire, Tree
from longgame.games.civ.engine.world import World
from longgame.games.civ.rules import RULES
from longgame.games.civ.rules.kinds import Research


def tree_of(empire: Empire, subject: str) -> Tree:
    return empire.techs if subject in RULES.techs else empire.civics


def cost_of(subject: str) -> int:
    return RULES.quick(RULES.research[subject].cost)


def unknown_in(world: World, empire: Empire, table: dict[str, Research]) -> list[str]:
    known = world.books[empire.id].known
    return [subject for subject in table if subject not in known]


def open_subjects(world: World, empire: Empire, table: dict[str, Research]) -> list[str]:
    known = world.books[empire.id].known
    return [subject for subject in unknown_in(world, empire, table) if known.issuperset(table[subject].after)]


def remaining(empire: Empire, subject: str) -> float:
    return cost_of(subject) - tree_of(empire, subject).progress.get(subject, 0)


def road_to(goal: str, known: Container[str]) -> list[str]:
    """What is left to learn on the way to a subject, in order. The data lists each subject after all that it needs."""
    wanted = {goal}
    for subject in reversed(RULES.research.values()):
        if subject.id in wanted:
            wanted.update(need for need in subject.after if need not in known)
    return [subject for subject in RULES.research if subject in wanted]


def study(world: World, empire: Empire, subject: str, queue: bool) -> Deed:
    known = world.books[empire.id].known
    if subject not in RULES.research or subject in known:
        table = RULES.civics if subject in RULES.civics else RULES.techs
        problem = "is already known" if subject in known else "does not exist"
        raise Illegal(f"{subject} {problem}. Open now: {', '.join(open_subjects(world, empire, table)) or 'nothing'}.")

    def deed() -> None:
        tree, steps = tree_of(empire, subject), road_to(subject, known)
        tree.plan = list(dict.fromkeys([*tree.plan, *steps])) if queue else steps
        rate = getattr(income(world, empire).yields, "science" if subject in RULES.techs else "culture")
        turns = turns_for(remaining(empire, tree.plan[0]) - tree.spare, rate)
        world.tell(empire.id, Notice("studying", tree.plan[0], turns or 0))

    return deed


def pursue(world: World, empire: Empire, tree: Tree, amount: float) -> None:
    """Put a turn's science or culture into the plan. What is left over, or has no plan to go to, is kept."""
    tree.spare += amount
    while tree.plan:
        subject = tree.plan[0]
        spent = min(tree.spare, max(0, remaining(empire, subject)))
        tree.spare -= spent
        tree.progress[subject] = tree.progress.get(subject, 0) + spent
        if remaining(empire, subject) > 0:
            return
        learn(world, empire, subject)


def boost(world: World, empire: Empire, subject: str) -> None:
    """A boost that covers the rest of the cost gives an open subject at once, and one of the whole cost gives any."""
    tree = tree_of(empire, subject)
    share = world.books[empire.id].bonuses("boost_percent", frozenset(["TECH" if subject in RULES.techs else "CIVIC"]))
    tree.boosted.append(subject)
    empire.tally("BOOSTS")
    tree.progress[subject] = tree.progress.get(subject, 0) + round(cost_of(subject) * share / 100)
    world.tell(empire.id, Notice("boosted", subject))
    reachable = share >= 100 or world.books[empire.id].known.issuperset(RULES.research[subject].after)
    if remaining(empire, subject) <= 0 and reachable:
        learn(world, empire, subject)


def learn(world: World, empire: Empire, subject: str) -> None:
    tree, books, research = tree_of(empire, subject), world.books[empire.id], RULES.research[subject]
    tree.known.append(subject)
    tree.progress.pop(subject, None)
    if subject in tree.plan:
        tree.plan.remove(subject)
    books.learn(subject)
    if research.effects or not RULES.resources.keys().isdisjoint(RULES.unlocks[subject]):
        books.sources_changed()
    world.charts[empire.id].understand(books.hidden_resources())
    world.tell(empire.id, Notice("learned", subject))
    if (era := RULES.numbers.eras.index(research.era)) > empire.era:
        empire.era = era
        empire.tally("ERAS_REACHED")
        world.tell(empire.id, Notice("era", research.era))
    if subject in RULES.civics:
        government.open_reform(world, empire)
    elif research.effects:
        government.reseat_cards(world, empire)
