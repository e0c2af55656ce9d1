"""The words that stand before a name: forms of address, ranks and callings."""

MAN, WIFE, MISS, EITHER = "man", "wife", "miss", "either"

_BY_KIND = {
    MAN: "Mr Mister Master Mars Massa Sir Lord Monsieur M Monseigneur Herr Signor Signore Senor Señor Don "
    "Captain Capt Cap'n Colonel Col Major General Gen Lieutenant Lieut Sergeant Sgt Corporal Admiral "
    "Commodore Marshal Constable Squire Farmer Reverend Rev Parson Deacon Bishop Archdeacon Cardinal Abbé "
    "Abbe Friar Brother Father Papa Uncle Grandfather Grandpa King Emperor Tsar Prince Duke Earl Marquis "
    "Count Comte Viscount Vicomte Baron Chevalier",
    WIFE: "Mrs Missus Mistress Madame Madam Mme Frau Signora Senora Señora Doña Donna Lady Dame Mother Mamma "
    "Aunt Auntie Grandmother Grandma Granny Queen Empress Princess Duchess Marquise Countess Comtesse "
    "Baroness Widow",
    MISS: "Miss Ms Mademoiselle Mlle Fraulein Fräulein Signorina Sister",
    EITHER: "Dr Doctor Professor Prof Inspector Detective Superintendent Judge Governor Senator President "
    "Mayor Nurse Cousin",
}
# Who may bear each honorific. MISS and WIFE are apart because Miss Bennet is never Mrs. Bennet.
HONORIFICS = {word: kind for kind, words in _BY_KIND.items() for word in words.split()}

# Those written with a full stop, which then ends no sentence.
ABBREVIATED = (
    *("Mr", "Mrs", "Ms", "Dr", "St", "Mme", "Mlle", "Messrs", "MM", "M"),
    *("Capt", "Col", "Gen", "Lieut", "Prof", "Rev", "Hon", "Sgt"),
)
