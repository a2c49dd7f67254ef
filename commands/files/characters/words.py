"""What the labels on character sheets mean, in English, German, French, Spanish and Italian."""

import re
import unicodedata
from collections.abc import Iterable

from rules.skills import APPROACHES, CORE


def key(label: str) -> str:
    """A label's words and numbers, without letter case, accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", label) if not unicodedata.combining(c)).casefold()
    return " ".join(re.findall(r"[0-9]+|[^\W0-9_]+", bare))


def _meanings(**labels: str) -> dict[str, str]:
    return {word: meaning for meaning, words in labels.items() for word in key(words).split()}


SKILLS = {key(name): name for name in (*CORE, *APPROACHES, "Academics", "Systems")}
_TRANSLATED = _meanings(
    Physique="Kraft Físico",
    Will="Wille Volonté Voluntad Volontà",
    Fight="Kämpfen Combat Pelear Combattere",
    Shoot="Schießen Tir Disparar Sparare",
    Athletics="Athletik Athlétisme Atletismo Atletica",
    Notice="Wahrnehmung Observation Percepción Percezione",
    Empathy="Empathie Empatía",
)
_ENGLISH_TOO = {"combat", "observation"}
_TRACKS = _meanings(
    physical="physical Körperlich Körperlicher Körperliche Physique Físico Física",
    mental="mental Geistig Geistiger Geistige Mentale",
    shield="shield shields",
)
_SLOTS = _meanings(
    mild="mild Leicht Leichte Légère Leve Lieve",
    moderate="moderate Mittel Mittlere Modérée Moderada Moderata",
    severe="severe Schwer Schwere Grave",
    extreme="extreme Extrem Extrema Estrema",
)
_GEAR_SLOTS = _meanings(armor="armor armour", shield="shield")
_TOPICS = _meanings(
    consequence="consequence consequences Konsequenz Konsequenzen consecuencia consecuencias conseguenza conseguenze",
    aspect="aspect aspects Aspekt Aspekte aspecto aspectos aspetto aspetti concept Konzept concepto concetto "
    "trouble Dilemma problème problema complicación",
    stunt="stunt stunts prouesse prouesses proeza proezas talento talenti",
    skill="skill skills approach approaches Fertigkeiten Methoden compétences approches habilidades estilos "
    "abilità approcci",
    stress="stress estrés",
    fate="fate destin destino fato Schicksalspunkte Fatepunkte",
    refresh="refresh Erholungsrate restauration recuperación recupero",
)


def topics(label: str) -> set[str]:
    return {_TOPICS[word] for word in key(label).split() if word in _TOPICS}


def is_skill(label: str) -> bool:
    return key(label) in SKILLS or key(label) in _TRANSLATED


def translations(labels: Iterable[str]) -> dict[str, str]:
    """The English name of each skill that the rules know, by label, when a sheet is in another language."""
    keys = {label: key(label) for label in labels}
    present = set(keys.values())
    if not (present & _TRANSLATED.keys()) - _ENGLISH_TOO:
        return {}
    return {
        label: _TRANSLATED[word]
        for label, word in keys.items()
        if word in _TRANSLATED and key(_TRANSLATED[word]) not in present
    }


def skill_name(label: str) -> str:
    """A label that is all in one letter case says nothing of how the skill is spelled."""
    if known := SKILLS.get(label.lower()):
        return known
    return label.capitalize() if label.isupper() or label.islower() else label


def track(label: str) -> str | None:
    """The standard track that a label names. `Shield generator` is some other thing."""
    words = [word for word in key(label.partition("(")[0]).split() if word not in ("track", "boxes")]
    rest = [word for word in words if _TOPICS.get(word) != "stress"]
    if words and not rest:
        return "physical"
    return _TRACKS.get(" ".join(rest))


def slot(label: str) -> str | None:
    words = key(label).split()
    size = next((_SLOTS[word] for word in words if word in _SLOTS), None)
    harm = next((_TRACKS[word] for word in words if word in _TRACKS), "mental" if "will" in words else None)
    if size == "mild" and harm in ("physical", "mental"):
        return f"{harm}_mild"
    return next((_GEAR_SLOTS[word] for word in words if word in _GEAR_SLOTS), size)
