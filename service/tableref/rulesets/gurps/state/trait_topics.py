"""Which rulings a trait could change, as far as its name tells."""

import re
from functools import lru_cache

from tableref.rulesets.gurps.state.other_traits import TraitTopic as Topic

CAUTIOUS = (Topic.ATTACKS, Topic.DEFENSES, Topic.WOUNDS, Topic.RESISTANCE)
"""For a trait of which nothing is known."""

# Each is the start of a word in the name. The first row that fits decides.
_BY_NAME: list[tuple[tuple[Topic, ...], str]] = [
    (
        (),
        "language, cultural fam, culture, wealth, poor$, struggling, dead broke, filthy rich,"
        " comfortable, independent income, debt, (high|low) tl, duty, code of hono, vow, secret,"
        " all(y|ies), enem(y|ies), patron, dependent, contact, greed, gluttony, curious, jealous,"
        " lecherous, miserl, honesty, lazi, impulsive, overconfiden, stubborn, selfish, selfless,"
        " sadism, bully, bad temper, loner, compulsive, obsession, fanatic, ^intolerance,"
        " delusion, megaloman, kleptoman, pyroman, disciplines of, guilt complex, trickster,"
        " unaging, lifespan, early matur, longevity, sterile, sexless, doesn'?t (eat|sleep),"
        " restricted diet, reduced consumption, universal digestion, uncontrollable appetite,"
        " cannot learn, taboo trait, hidebound, reprogrammable, bestial, (wild|domestic) animal,"
        " automaton, absolute (timing|direction), eidetic, photographic, lightning calc, payload,"
        " telecomm, speak (with|under), penetrating voice, mimicry, signature gear, gizmo,"
        " security clearance, legal (enf|imm), energy reserve,"
        " natural attacks, fur$, scales$, feathers$, single-minded, wears out, nondetection,"
        " incurious, \\w+sonic speech, biochemistry, atavism, reputed, unusual background,"
        " talent, feature:, bloodlust, lunacy, alternate form, shapeshift, true faith, medium$,"
        " mind (control|reading|probe), ^(create|control|illusion)$, temperature control,"
        " telekinesis, snatcher, oracle, intuition, common sense, spirit empathy, divine curse,"
        " жадност, алчност, обжорств, любопыт, язык, богатств, бедност, чувство долга, кодекс,"
        " клятв, обет, секрет, союзник, враг, покровител, честност, упрям, импульсив, лень,"
        " кровожадн, талант, самоуверен, вспыльчив, нестарен",
    ),
    ((Topic.SPELLS, Topic.RESISTANCE), "mana (damper|enhancer), подавитель маны, усилитель маны"),
    (
        (Topic.SPELLS,),
        "magery, magical aptitude, power investiture, магичност, магические способн",
    ),
    ((Topic.REPEATED_BLOWS,), "weapon master, trained by a master, мастер оружия, ученик мастера"),
    (
        (Topic.WOUNDS, Topic.RECOVERY),
        "unkillable, extra life, hemophilia, supernatural durab, неубиваем, гемофили",
    ),
    (
        (Topic.RECOVERY,),
        "regenerat, regrowth, (un)?healing, recovery, регенерац, исцел, неисцел, заживлен",
    ),
    ((Topic.WOUNDS, Topic.RESISTANCE), "immun, sealed, иммунитет, невосприимчив"),
    (
        (Topic.WOUNDS,),
        "vulnerab, injury, damage (resist|reduc), tough skin, force field, fragile, brittle,"
        " combustible, flammable, diffuse, homogen, unliving, no (blood|brain|vitals|neck|head),"
        " extra head, wounded$, hard to (kill|subdue), easy to kill, pain threshold, berserk,"
        " electrical$, уязвим, хрупк, устойчивость к (ран|повр), сопротивление повр, болевой",
    ),
    (
        (Topic.RESISTANCE,),
        "resistan, susceptib, mind shield, digital mind, alcohol (in)?tol, breath[e-], gills,"
        " filter lungs, (pressure|vacuum) support, radiation tol, revulsion, slave mentality,"
        " metabolism control, motion sickness, устойчив, сопротивл, восприимчив, не дышит",
    ),
    (
        (Topic.TIME,),
        "weakness, dependency, draining, addiction, alcoholism, nightmares, insomnia, sleep,"
        " chronic, maintenance, increased consumption, terminally ill, cold-blooded,"
        " temperature tol, слабость, зависимост, кошмар, бессонниц",
    ),
    ((Topic.LUCK,), "luck$, удача, везение"),
    ((Topic.SENSES, Topic.ATTACKS), "bad sight, one eye, depth perception, плохое зрение"),
    ((Topic.FATIGUE,), "fatigue, (un)?fit$, усталост"),
    (
        (Topic.SENSES,),
        "(infra|ultra)?vision, sight, hearing, deaf,"
        " (?<!bad )smell, taste, detect, scanning, sonar,"
        " vibration, protected sense, see invisible, colorblind, night blind, chameleon,"
        " camouflage, silence, obscure, noisy, sensitive touch, зрение, слух, глух, обонян,"
        " обнаружен, хамелеон",
    ),
    (
        (Topic.MOVEMENT,),
        "flight, enhanced move, legs, clinging, brachiator, super (jump|climb), tunneling,"
        " terrain adapt, walk on, amphibious, cannot float, catfall, sessile, permeation,"
        " dread, полет, полёт, движение, ноги",
    ),
    (
        (Topic.GRAPPLING,),
        "constriction, slippery, flexibility, double-jointed, invertebrate, lifting st, гибкост",
    ),
    ((Topic.SURPRISE,), "danger sense, чувство опасности"),
    (
        (Topic.FEAR,),
        "terror, fear, \\w*phobia, coward, unfazeable, squeamish, flashbacks, post-combat,"
        " страх, ужас, \\w*фоби, трус",
    ),
    (
        (Topic.SOCIAL,),
        "appearance, reputation, status, rank, social, charisma, voice$, empathy, odious, shyness,"
        " stuttering, mute, cannot speak, frightens animals, (super|un)natural features,"
        " truthfulness, gullib, easy to read, clueless, oblivious, callous, indomitable,"
        " sense of humor, bad smell, pitiable, fashion sense,"
        " внешност, репутац, статус, звание, харизм, эмпати, застенчив",
    ),
    ((Topic.DEFENSES,), "enhanced (dodge|parry|block), warp, teleport, spines, парирован"),
    (
        (Topic.ATTACKS,),
        "innate attack, affliction, binding, leech, vampiric bite, infectious attack, dominance,"
        " extra (attack|arm),"
        " cannot kick, weapon bond, striking st, arm st, striker, claws, talons, teeth,"
        " fangs, (long|short) arms, stretching, born biter, pacifism, gunslinger,"
        " heroic archer, enhanced tracking, higher purpose, природная атака, пацифизм",
    ),
]
_PATTERNS = [
    (topics, re.compile(rf"(?<![\w-])(?:{starts.replace(', ', '|')})"))
    for topics, starts in _BY_NAME
]
_QUIRK = re.compile(r"(quirk|причуда)\b")


@lru_cache(maxsize=4096)
def topics_by_name(name: str) -> tuple[Topic, ...] | None:
    """None if the name tells nothing. What stands in brackets is only its subject."""
    name = name.lower().replace("’", "'")
    if _QUIRK.match(name):
        return ()
    head = re.sub(r" *(\(.*|[0-9]+)$", "", name)
    found = (topics for text in (head, name) for topics, fits in _PATTERNS if fits.search(text))
    return next(found, None)
