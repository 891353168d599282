"""The headings that each column goes by: BGG's first, then what people type in the commoner languages."""

TITLES = [
    *("title", "name", "game", "games", "game name", "game title", "board game", "board games"),
    *("titel", "spiel", "spiele", "spielname", "brettspiel", "titre", "nom", "jeu", "jeux", "nom du jeu"),
    *("título", "nombre", "juego", "titolo", "nome", "gioco", "jogo", "naam", "spel", "namn", "navn", "spil"),
    *("tytuł", "nazwa", "gra", "název", "hra", "név", "cím", "játék", "nimi", "peli"),
    *("название", "игра", "名前", "タイトル", "名称"),
]

GAME = {
    "originalname": [],
    "objectname": TITLES,
    "objectid": ["bgg id", "bgg", "bgg number", "bgg nr"],
    "id": ["game id"],
    "link": ["url", "bgg link", "bgg url"],
}
OWNER = {
    "rating": [
        *("my rating", "your rating", "score", "my score", "stars", "bewertung", "meine bewertung", "wertung"),
        *("ma note", "puntuación", "valoración", "voto", "ocena"),
    ],
    "owned": ["own", "besitz", "im besitz", "possédé"],
    "wishlist": ["wish", "wunschliste"],
    "prevowned": ["previously owned", "known"],
    # These three are in our own export.
    "thumb": [],
    "not_interested": [],
    "unlisted": [],
    "plays": ["numplays", "times played", "partien", "parties", "partidas"],
}
BOX = {
    "location": [
        *("invlocation", "shelf", "shelf location", "standort", "regal", "emplacement", "étagère"),
        *("ubicación", "polc"),
    ],
    # In BGG's export, the column headed "language" holds a number.
    "version_languages": ["language", "sprache", "langue", "idioma", "lingua", "taal", "nyelv"],
    "copies": ["quantity", "qty", "anzahl", "exemplare", "exemplaires"],
    "comment": [],
}
FACTS = {
    "year": ["year published", "jahr", "année", "año", "anno", "jaar", "év"],
    "min_players": [],
    "max_players": [],
    "min_minutes": ["minplaytime", "min time"],
    "max_minutes": ["maxplaytime", "max time", "playingtime"],
    "min_age": [],
}
# The export's "year" and "weight" are the owner's edition and opinion. These are the game's.
OTHER = {"yearpublished": [], "avgweight": [], "itemtype": [], "players": ["player count", "spieler"]}
