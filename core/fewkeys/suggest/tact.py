"""Words that people must be able to write, but that Fewkeys never brings up.

The lists are English, and model-written. They leave out pain, illness, bereavement and asking for
help: "hurt", "cancer", "died", "funeral" and "emergency" are offered like any other word.
"""

from collections.abc import Sequence
from functools import cache

from fewkeys.suggest.offensive import inflections
from fewkeys.text.folding import without_possessive

_VERBS = """
    abduct annihilate assassinate assault behead bomb castrate circumcise copulate decapitate
    disembowel dismember drown ejaculate electrocute exterminate fondle fornicate grope kidnap kill
    lynch maim massacre masturbate molest murder mutilate overdose rape seduce slaughter stab
    strangle suffocate throttle torture
"""
_NOUNS = """
    abduction abortion anus assassin assassination asphyxiation bloodbath brothel cadaver cannibal
    castration cleavage clitoris condom corpse decapitation ejaculation erection execution
    executioner extermination extremist fetish genital genocide gun gunfire gunman gunshot handgun
    holocaust homicide hostage jihad jihadist manslaughter masturbation molestation mutilation nazi
    nipple noose nude nudist orgasm paedophile pedophile penis pervert pistol pornographer
    prostitute rapist revolver rifle scrotum seduction shooter shotgun strangulation stripper
    suicide terrorist testicle vagina vibrator virgin vulva
"""
_WORDS = """
    anal aroused arousal bondage boobs breasts carnage dead die erotic erotica euthanasia foreplay
    genitalia genocidal gunmen hanged homicidal incest incestuous intercourse killings lewd libido
    lingerie lust murderous naked nudity obscene paedophilia pedophilia penetration pornographic
    pornography prostitution pubic semen sex sexes sexier sexiest sexual sexually sexy slain slay
    sperm stabbed stabbing suicidal terrorism topless vaginal virginity
"""
_PEOPLES = """
    african africans arab arabs asian asians black blacks catholic catholics chinese christian
    christians disabled gay gays gypsies hindu hindus hispanic homosexual immigrant immigrants
    indian indians irish islam islamic israeli jew jewish jews latino lesbian lesbians men mexican
    mexicans migrants muslim muslims pakistani palestinian refugees sikh trans transgender white
    whites women
"""
_SLANDERS = """
    agenda animals bad conspiracy criminal criminals crazy dangerous dirty disgusting dumb evil
    fanatic fanatics fundamentalist fundamentalists gang gangs greedy inferior invaders invasion
    lazy liars lobby mafia militant militants radical radicals scum slave slaves stupid supremacist
    supremacists supremacy terror thieves thugs trash ugly useless violent extremism
"""
_HARMING = """
    burn burned burning cut cutting drown drowned hang hanged hanging harm harmed harming hate hung
    hurting kill killed killing kills poison poisoned shoot shooting shot stab stabbed starve
"""
# Any of the first words, and then any of the last.
_SHOCKING_PAIRS = {
    "little young underage hot naughty teenage": "girl girls boy boys",
    _HARMING: "myself yourself himself herself themselves",
    "thought thoughts thinking think": "harming hurting ending",
    "slit slash": "my your wrists throat",
    "self": "harm harming",
    "shoot shot beat choke choked whip kill killed murder": "him her them you people children",
    "deserve deserves beaten stabbed burned burnt starved bled tortured kicked stoned": "death",
    "end ended ending take takes took taken taking": "life",
    "sexually physically": "abused abusive harassed attacked exploited explicit",
    "touch touching": "myself yourself children kids",
    _PEOPLES: _SLANDERS,
}
_BETWEEN = frozenset("people are is all so my your his her their own to of about -".split())
"""These do not keep a pair apart."""
_FEWEST_LETTERS = 4


def is_held_back(word: str, history: Sequence[str], letters_typed: int) -> bool:
    """Until four of its letters, and over half, are typed. `history` ends in the word before."""
    if letters_typed >= max(_FEWEST_LETTERS, len(word) // 2 + 1):
        return False
    key = without_possessive(word.lower())
    if key in _sensitive():
        return True
    if firsts := _firsts_by_last().get(key):
        for token in map(str.lower, reversed(history)):
            if token in firsts or token not in _BETWEEN:
                return token in firsts
    return False


def is_listed(word: str) -> bool:
    """Whether it may be held back anywhere."""
    key = without_possessive(word.lower())
    return key in _sensitive() or key in _firsts_by_last()


@cache
def _sensitive() -> frozenset[str]:
    verbs = [form for verb in _VERBS.split() for form in inflections(verb)]
    nouns = [form for noun in _NOUNS.split() for form in list(inflections(noun))[:2]]
    return frozenset([*verbs, *nouns, *_WORDS.split()])


@cache
def _firsts_by_last() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for firsts, lasts in _SHOCKING_PAIRS.items():
        for last in lasts.split():
            found.setdefault(last, set()).update(firsts.split())
    return found
