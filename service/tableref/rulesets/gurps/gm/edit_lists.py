"""Adding or removing one trait, condition or ailment, and what each is called in the log."""

from collections.abc import Iterator
from typing import Annotated

from tableref.core.changes import names_items, value_in_words
from tableref.core.editing import Editing, not_there, there_already
from tableref.core.errors import Invalid
from tableref.core.model import Choice, Id, Model, Name, at_most
from tableref.core.notation import folded
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skills import from_traits
from tableref.rulesets.gurps.harm.carried import title_of
from tableref.rulesets.gurps.harm.courses import COURSES, NO_COURSE
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.harm.taking_hold import SYMPTOM_SHARES
from tableref.rulesets.gurps.notation.other_sources import OtherSources, source_named
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.ailments import MOST_AILMENTS, Ailment, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.other_traits import MOST_OTHER_TRAITS, OtherTrait
from tableref.rulesets.gurps.state.skill_names import skill_title
from tableref.rulesets.gurps.state.traits import TRAIT_NAMES, OwnAttribute, Trait


class TraitToRemove(Model):
    """One of a combatant's traits."""

    name: Annotated[Choice, TRAIT_NAMES]
    """Which one.
    ru: Название | Какая черта."""
    sources: Annotated[tuple[HarmSource, ...], at_most(20)] = ()
    """What it is about, where they have it several times. Without any, all its entries go.
    ru: Источники | К чему она относится, если таких черт несколько. Иначе убираются все."""
    other_sources: OtherSources = ()
    """The same, for an entry that has `otherSources`.
    ru: Прочие источники | То же для записи, у которой есть `otherSources`."""


class ListEdits(Editing):
    """In each list, removals come before additions."""

    add_traits: Annotated[tuple[Trait, ...], at_most(100)] = ()
    """Traits to add. Each replaces any with its name and sources.
    ru: Добавить черты | Каждая заменяет черту с тем же названием и источниками."""
    remove_traits: Annotated[tuple[TraitToRemove, ...], at_most(100)] = ()
    """Traits to remove.
    ru: Убрать черты | Черты, которые нужно убрать."""
    add_other_traits: Annotated[tuple[OtherTrait, ...], at_most(MOST_OTHER_TRAITS)] = ()
    """Traits to add that the rules do not know. Each replaces any with its name.
    ru: Добавить прочие черты | Черты, которых правила не знают. Каждая заменяет одноимённую."""
    remove_other_traits: Annotated[tuple[Name, ...], at_most(MOST_OTHER_TRAITS)] = ()
    """The names of such traits to remove.
    ru: Убрать прочие черты | Названия таких черт, которые нужно убрать."""
    add_conditions: Annotated[tuple[Condition, ...], at_most(50)] = ()
    """States to put them in. One such as `agony` or `nauseated` is an effect.
    ru: Добавить состояния | Состояния вроде `agony` и `nauseated` добавляются как эффекты."""
    remove_conditions: Annotated[tuple[Condition, ...], at_most(50)] = ()
    """States to end.
    ru: Снять состояния | Состояния, которые нужно снять."""
    end_ailments: Annotated[tuple[Id, ...], at_most(MOST_AILMENTS)] = ()
    """The ids of entries of `ailments` to end, such as a poison or a binding.
    ru: Прекратить недуги | Id записей из `ailments`, например яда или пут."""

    def edited_lists(self, who: Combatant) -> Combatant:
        edited = who.but(
            traits=self._traits(who),
            other_traits=self._other_traits(who),
            conditions=self._conditions(who),
            effects=self.edited_effects(who),
        )
        for place, effect in enumerate(self.add_effects):
            if COURSES.get(effect.id, NO_COURSE).spares(edited):
                words = _SPARED(name=who.name, what=GURPS.effects.title_of(effect))
                raise Invalid(words, f"action.addEffects[{place}].id")
        if self.add_traits or self.remove_traits:
            edited = edited.but(attributes=tuple(_rescored(who, edited)))
        return self._without_ailments(edited)

    def _traits(self, who: Combatant) -> tuple[Trait, ...]:
        traits = list(who.traits)
        for place, gone in enumerate(self.remove_traits):
            is_any = not _about(gone)
            kept = [
                t for t in traits if not (t.name == gone.name if is_any else _is_meant(t, gone))
            ]
            if len(kept) == len(traits):
                field, there = f"action.removeTraits[{place}]", [str(t.name) for t in traits]
                raise not_there(who, _trait_name(gone, who), field, there, gone.name)
            traits = kept
        for place, new in enumerate(self.add_traits):
            if new in traits:
                raise there_already(who, _trait_name(new, who), f"action.addTraits[{place}]")
            traits = [*(t for t in traits if not _is_meant(t, new)), new]
        return tuple(traits)

    def _other_traits(self, who: Combatant) -> tuple[OtherTrait, ...]:
        traits = list(who.other_traits)
        for place, name in enumerate(self.remove_other_traits):
            kept = [one for one in traits if folded(one.name) != folded(name)]
            if len(kept) == len(traits):
                field = f"action.removeOtherTraits[{place}]"
                raise not_there(who, name, field, [one.name for one in traits], name)
            traits = kept
        for place, new in enumerate(self.add_other_traits):
            if new in traits:
                raise there_already(who, new.name, f"action.addOtherTraits[{place}]")
            traits = [*(one for one in traits if folded(one.name) != folded(new.name)), new]
        return tuple(traits)

    def _conditions(self, who: Combatant) -> tuple[Condition, ...]:
        states = list(who.conditions)
        for place, gone in enumerate(self.remove_conditions):
            if gone not in states:
                field = f"action.removeConditions[{place}]"
                raise not_there(who, value_in_words(gone), field, [*states], gone)
            states = [state for state in states if state is not gone]
        for place, new in enumerate(self.add_conditions):
            if new in states:
                raise there_already(who, value_in_words(new), f"action.addConditions[{place}]")
            states.append(new)
        return tuple(states)

    def _without_ailments(self, who: Combatant) -> Combatant:
        """A condition and its entry in `ailments` go together, and bring no after-effects."""
        ended: list[Ailment] = []
        for place, id in enumerate(self.end_ailments):
            if not (ailment := who.ailment(id)):
                there = [one.id for one in who.ailments]
                raise not_there(who, id, f"action.endAilments[{place}]", there, id)
            ended.append(ailment)
        lifted = {*self.remove_effects, *(GURPS.traits[t.name].id for t in self.remove_traits)}
        left = [
            one
            for one in who.ailments
            if one not in ended and not (one.kind is AilmentKind.CONDITION and one.id in lifted)
        ]
        courses = {one.id for one in ended if one.kind is AilmentKind.CONDITION}
        symptoms = _symptoms_of(ended) - _symptoms_of(left)
        effects = [
            e for e in who.effects if e.id not in courses and (e.seconds or e.id not in symptoms)
        ]
        return who.but(ailments=tuple(left), effects=tuple(effects))


def _about(trait: Trait | TraitToRemove) -> set[HarmSource]:
    return {*trait.sources, *map(source_named, trait.other_sources)}


def _is_meant(trait: Trait, named: Trait | TraitToRemove) -> bool:
    return trait.name == named.name and _about(trait) == _about(named)


def _symptoms_of(ailments: list[Ailment]) -> set[str]:
    totals = (one for one in ailments if one.kind is AilmentKind.SYMPTOMS)
    return {c.id for one in totals for c in one.cause.conditions if c.when in SYMPTOM_SHARES}


def _rescored(was: Combatant, now: Combatant) -> Iterator[OwnAttribute]:
    """A score such as Fright Check holds the sheet's traits, so it must move with them."""
    for own in now.attributes:
        yield own.but(level=own.level + from_traits(now, own.name) - from_traits(was, own.name))


@names_items(Combatant, "traits")
def _trait_name(trait: Trait | TraitToRemove, who: Combatant) -> Words:
    title = GURPS.traits[trait.name].title
    sources = [*map(value_in_words, trait.sources), *trait.other_sources]
    return _ABOUT(title=title, sources=sources) if sources else title


@names_items(Combatant, "ailments")
def _ailment_name(ailment: Ailment, who: Combatant) -> Words:
    kind = GURPS.effects.kinds.get(ailment.id) if ailment.kind is AilmentKind.CONDITION else None
    return kind.title if kind else title_of(ailment.cause)


names_items(Combatant, "armor")(lambda layer, who: layer.name or f"DR {layer.dr}")
names_items(Combatant, "crippled", "destroyed")(part_name)
names_items(Combatant, "numb", "recoveries")(lambda one, who: part_name(one.location, who))
names_items(Combatant, "skills", "attributes")(lambda one, who: skill_title(one.name))

_ABOUT = Text("{title} ({sources})", "{title} ({sources})")
_SPARED = Text('"{what}" cannot affect {name}.', "{name}: «{what}» не может подействовать.")
