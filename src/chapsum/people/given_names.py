"""Given names: whose they are, and which are short for which."""

import re

from chapsum.people.lexicon import FEMALE, MALE, UNKNOWN

# A group is one name with its familiar forms.
_FAMILIAR = {
    FEMALE: "Elizabeth Eliza Lizzy Lizzie Liz Beth Bess Bessy Bessie Betsy Betsey Betty; Margaret Meg Maggie "
    "Madge Peggy Peg; Catherine Katherine Katharine Kate Kitty Cathy Katie; Mary Molly Polly; Sarah Sara "
    "Sally; Anne Ann Annie Nan Nancy; Ellen Helen Eleanor Nell Nelly Nellie; Frances Fanny; Martha Patty "
    "Matty; Jane Jenny Janet; Dorothy Dorothea Dolly Dodo; Harriet Hetty Hatty; Charlotte Lottie; Rebecca "
    "Becky; Susan Susanna Sue Sukey; Caroline Carrie; Amelia Emmy Milly Millie; Louisa Loo Lou; Cecilia "
    "Sissy; Wilhelmina Mina; Matilda Tilly; Florence Floy Flo; Virginia Ginny; Josephine Jo; Avdotya Dounia "
    "Dunya; Sofya Sophia Sonia Sonya; Natalya Natalie Natasha; Marya Masha; Katerina Katya",
    MALE: "William Will Willie Bill Billy; Robert Bob Bobby Robin; Richard Dick Dickie; John Jack Johnny; "
    "James Jim Jimmy Jem Jamie; Edward Ned Ted Teddy; Theodore Teddy; Henry Harry Hal; Thomas Tom Tommy; "
    "Charles Charley Charlie; Joseph Joe; Francis Frank; Anthony Tony; Nicholas Nick; Michael Mike; "
    "Christopher Kit; Andrew Andy; David Davy; Oliver Nolly; Laurence Lawrence Laurie Larry; Stephen Steve; "
    "Jacob Jake; Nathaniel Nat; Alexander Sandy; Alexey Alexei Alyosha; Dmitri Mitya; Ivan Vanya; Nikolay "
    "Kolya; Rodion Rodya",
}
_OTHERS = {
    FEMALE: "Abigail Ada Adelaide Adele Agatha Agnes Alice Alison Amy Anna Annette Augusta Barbara Bertha "
    "Clara Diana Edna Eva Flora Georgiana Henrietta Hortense Isabella Julia Laura Lydia Maria Nora Olivia "
    "Beatrice Belle Blanche Bridget Carol "
    "Cecily Christine Claire Constance Daisy Daphne Deborah Doris Edith Eileen Elinor Elise Elsie Emily Emma "
    "Enid Esther Ethel Eunice Eve Faith Gertrude Gladys Grace Gwendolen Hannah Hazel Hester Irene Iris "
    "Isabel Jeanne Jennie Jessie Joan Judith Judy Julie Juliet Kathleen Lilian Lily Louise Lucie Lucy Mabel "
    "Madeleine Madeline Marguerite Marian Marianne Marie Marion Marjorie Mattie Maud Maude Mildred Minnie "
    "Miriam Muriel Naomi Olive Pauline Pearl Phoebe Phyllis Prudence Rachael Rachel Rosamond Rose Ruby Ruth "
    "Sophie Sophy Sybil Tess Violet Wendy Winifred",
    MALE: "Aaron Abel Abraham Adam Alan Albert Alec Alfred Algernon Allan Amos Archibald Archie Arnold "
    "Arthur Augustus Basil Ben Benjamin Bernard Bertie Caleb Carl Cecil Clement Clifford Colin Cyril Dan "
    "Daniel Dennis Donald Douglas Duncan Ebenezer Edgar Edmund Edwin Elias Elisha Eric Ernest Ethan Eugene "
    "Eustace Ezra Felix Ferdinand Fred Frederic Frederick Gabriel Geoffrey George Gerald Gilbert Giles "
    "Godfrey Gregory Guy Hans Harold Henri Herbert Horace Howard Hubert Hugh Humphrey Ilya Ira Isaac Jacques "
    "Jasper Jeremiah Jerry Jonathan Joshua Josiah Julian Karl Leonard Lewis Lionel Louis Luke Marcus Mark "
    "Martin Matthew Maurice Max Moses Nathan Nikita Noah Oscar Owen Patrick Paul Percy Peter Philip Pierre "
    "Pyotr Ralph Raymond Reginald Reuben Roger Roland Rudolf Rupert Sam Samuel Septimus Silas Simon Solomon "
    "Timothy Toby Victor Vincent Walter Wilfred",
}
_SEXES = {
    name: sex
    for sex in (MALE, FEMALE)
    for name in f"{_FAMILIAR[sex]} {_OTHERS[sex]}".replace(";", "").split()
}
_GROUPS = [set(group.split()) for groups in _FAMILIAR.values() for group in groups.split(";")]
FAMILIAR_FORMS = {
    name: frozenset().union(*(group for group in _GROUPS if name in group)) for name in set().union(*_GROUPS)
}
_PET_ENDING = re.compile(r"(?:(?<=(\w))\1)?(?:y|ie|ey|e)$")
SHORTEST_STEM = 3


def sex_of_given_name(name: str) -> str:
    """Whose a well-known given name is."""
    return _SEXES.get(name, UNKNOWN)


def sex_by_ending(name: str) -> str:
    """A weaker sign, from the endings of Latin names and Russian patronymics."""
    return FEMALE if name.endswith("a") else MALE if name.endswith(("vitch", "vich", "us")) else UNKNOWN


def are_one_given_name(one: str, other: str) -> bool:
    """Whether two given names are the same, or one is short for the other."""
    if one == other or other in FAMILIAR_FORMS.get(one, ()):
        return True
    if one[:SHORTEST_STEM] != other[:SHORTEST_STEM] or (one in FAMILIAR_FORMS and other in FAMILIAR_FORMS):
        return False
    short, long = sorted((one, other), key=len)
    stem = _PET_ENDING.sub("", short)
    if stem == _PET_ENDING.sub("", long):
        return len(stem) >= SHORTEST_STEM
    # Huck is short for Huckleberry and Rosy for Rosamond, but Mary is a name of its own.
    is_short = short not in _SEXES or (long in _SEXES and long.startswith(short))
    return is_short and len(stem) >= SHORTEST_STEM and long.startswith(stem) and len(long) > len(short) + 1
