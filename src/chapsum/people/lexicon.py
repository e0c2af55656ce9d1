"""English words that tell of people: nouns for them, verbs of speech and familiar forms of names."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from chapsum.text.speech import SPEECH_VERB
from chapsum.text.words import STOP_WORDS

WEIGHTS = Path(__file__).with_name("weights")
MALE, FEMALE, UNKNOWN = "he", "she", ""
# Anyone may be "the man", and "her sister" changes with "her"; a calling stays with one person for a while.
GENERIC, KIN, CALLING = "generic", "kin", "calling"


def word_set(words: str) -> frozenset[str]:
    """The words of a string."""
    return frozenset(words.split())


class Role(NamedTuple):
    """What a noun says of the person that it stands for."""

    kind: str
    sex: str


_NOUNS = {
    Role(GENERIC, MALE): "man gentleman boy lad fellow chap youth sir monsieur mister bachelor lordship "
    "excellency",
    Role(GENERIC, FEMALE): "woman lady girl lass maiden damsel dame madam madame ma'am mademoiselle miss "
    "missus ladyship spinster",
    Role(GENERIC, UNKNOWN): "person child baby stranger visitor guest newcomer speaker creature voice "
    "traveller traveler invalid patient victim latter",
    Role(KIN, MALE): "father papa pa pap dad daddy husband son brother uncle nephew grandfather grandpa "
    "grandson stepfather stepson godfather father-in-law brother-in-law son-in-law master host lover suitor "
    "fiancé bridegroom heir",
    Role(KIN, FEMALE): "mother mamma mama ma mum wife daughter sister aunt auntie niece grandmother "
    "grandmamma grandma granny granddaughter stepmother stepdaughter godmother mother-in-law sister-in-law "
    "daughter-in-law mistress hostess fiancée bride heiress",
    Role(KIN, UNKNOWN): "friend companion cousin neighbour neighbor comrade partner guardian ward parent "
    "relative pupil employer benefactor patron rival orphan",
    Role(CALLING, MALE): "king prince duke earl marquis count vicomte baron emperor tsar lord squire knight "
    "captain colonel major general lieutenant sergeant corporal admiral commander officer soldier adjutant "
    "sailor seaman mariner skipper mate boatswain coxswain pilot harpooneer steward priest vicar rector "
    "curate parson clergyman minister chaplain bishop abbé monk friar preacher beadle sexton lawyer attorney "
    "solicitor barrister notary judge magistrate inspector constable policeman detective sheriff mayor "
    "governor butler footman valet coachman groom porter waiter gardener landlord innkeeper farmer shepherd "
    "miller smith blacksmith carpenter butcher baker tailor cobbler barber undertaker apothecary chemist "
    "druggist surgeon physician banker merchant tradesman shopkeeper clerk schoolmaster tutor carrier "
    "driver cabman boatman ferryman fisherman huntsman keeper jailer gaoler robber housebreaker burglar "
    "convict pirate tramp peddler pedlar engineer manager widower",
    Role(CALLING, FEMALE): "queen princess duchess countess baroness empress widow governess housekeeper "
    "landlady maid housemaid chambermaid nurse matron nun schoolmistress actress seamstress dressmaker witch",
    Role(
        CALLING, UNKNOWN
    ): "doctor professor teacher student servant cook secretary assistant artist painter "
    "poet writer editor journalist musician singer actor agent prisoner thief beggar peasant slave "
    "messenger guide monster",
}
ROLES = {noun: role for role, nouns in _NOUNS.items() for noun in nouns.split()}
VAGUE_TIES = word_set("friend companion neighbour neighbor partner master")

ARTICLES = frozenset({"the", "a", "an"})
DETERMINERS = ARTICLES | {"this", "that", "another", "his", "her", "my", "your", "our", "their"}
# These tell "the old man" from "the young man". Other adjectives come and go.
AGES = frozenset({"old", "young", "little", "elder", "younger", "tall"})
PARTICLES = frozenset({"de", "du", "des", "van", "von", "der", "la", "le", "di", "da", "del"})

SPEECH_VERBS = frozenset(SPEECH_VERB.strip("(?:)").split("|")) | word_set(
    "say replies answers spoke told ask announced agreed admitted assented begged bawled bellowed "
    "breathed chuckled commanded commented complained concluded corrected drawled echoed entreated "
    "groaned grumbled grunted hissed implored interjected moaned mumbled mused objected ordered panted "
    "proceeded pronounced reflected reiterated remonstrated shrieked snarled sneered soliloquised "
    "soliloquized thundered ventured vociferated wailed whimpered yelled"
)
GOING_ON = frozenset({"continued", "added", "went", "resumed", "pursued", "proceeded", "concluded"})
ANSWERING = frozenset(
    {"answered", "replied", "returned", "rejoined", "retorted", "responded", "interrupted", "interposed"}
)
IRREGULAR_VERBS = word_set(
    "was is had has did does could would should might must will can may shall became began bent bit blew "
    "bore bought broke brought built burst came cast caught chose clung crept cut drank drew drove ate "
    "fell felt fled flew flung forgot fought found gave got grew heard held hid hung kept knelt knew laid "
    "lay leant led left lent let lit lost made meant met paid put ran rang read rode rose said says sang "
    "sank sat saw sent set shook shot shut slept sought spent spoke sprang stole stood strode struck "
    "swept swore swung taught thought threw thrust told took tore understood went wept woke won wore "
    "wrote comes goes looks knows thinks takes seems wants"
)

NOT_NAMES = (STOP_WORDS - {"will", "may", "don"}) | word_set(
    "god christ heaven heavens providence jove o ah alas hullo hello halloa hallo ay aye nay eh ha hush "
    "lor tis twas chapter monday tuesday wednesday thursday friday saturday sunday christmas easter "
    "january february september october november december esq nature ole aha hooray goodbye dear dearest "
    "poor lawd lordy gawd"
)
PLACE_WORDS = word_set(
    "Street Road Square Lane Lodge Park Hall House Court Abbey Castle Farm Hill Hills Island City Place "
    "Inn Bridge Church River Heights Grange Manor Bay Yard Gardens Cottage Hotel Club Company Station "
    "Palace Bank Grove End Terrace Tower Chapel College University School Forest Valley Avenue"
)


@cache
def common_words() -> frozenset[str]:
    """The ordinary words that may open a sentence, as `chapsum.training.people.words` listed them."""
    return word_set((WEIGHTS / "common_words.txt").read_text(encoding="utf-8"))


def is_verb(word: str) -> bool:
    """Whether a word looks like the verb of a clause of narration."""
    return word in IRREGULAR_VERBS or (word.endswith("ed") and word.islower())


def any_of(words: Iterable[str]) -> str:
    """A pattern for some words that branches letter by letter, many times faster than a plain list."""
    branches = []
    for letter, group in groupby(sorted(set(words), reverse=True), key=lambda word: word[:1]):
        branches.append(letter and letter + any_of(word[1:] for word in group))
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
