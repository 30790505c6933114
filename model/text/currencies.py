"""The signs, codes and names of currencies."""

SIGNS = "$¢£¥฿₠-⃀＄￠￡￥￦"
"""For a pattern's class of characters."""
NOUNS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yuan"}
# Not those that are more often words, such as PHP and TRY. ETH 2.0 and CAD 2020 are names.
CODE = (
    "(?:USD|EUR|GBP|CNY|CNH|RMB|JPY|HKD|MOP|TWD|NTD|AUD|NZD|CHF|SGD|MYR|THB|VND|IDR|INR|PKR|KRW|RUB|UAH|SEK|NOK|DKK"
    "|PLN|CZK|HUF|BRL|MXN|ARS|CLP|ZAR|NGN|EGP|AED|QAR|ILS|BTC|USDT"
    r"|ETH(?![ ]?\d)|(?:CAD|SAR)(?![ ]?20(?!00)[0-3]\d(?!\d)))"
)
FAMILIAR = {"美元": "${}", "美金": "${}", "欧元": "€{}", "英镑": "£{}", "日元": "{} yen", "块钱": "{} yuan"}
"""Those that a network can be shown, and how English writes an amount of each."""
YUAN = "元(?![素件旦月宵组年器音首老帅朝代凶论化气]|宇宙|一?次方)"  # It begins many words.
CHINESE_NAME = rf"(?:{'|'.join(FAMILIAR)}|{YUAN}|块(?=\W|$))"
ENGLISH_NAME = "(?:dollars?|bucks?|euros?|pounds?|yen|[Yy]uan)"
# The Chinese names of the others, and the English ones. The first of each is the one to write.
RARER = [
    ("港元 港币", "Hong Kong dollar|HK dollar"), ("新台币 台币", "New Taiwan dollar|Taiwan dollar|Taiwanese dollar"),
    ("加元 加币 加拿大元", "Canadian dollar"), ("澳元 澳币 澳大利亚元", "Australian dollar"),
    ("新加坡元 新元 新加坡币", "Singapore dollar"), ("新西兰元 纽元 纽币", "New Zealand dollar"),
    ("澳门元 澳门币", "pataca|Macau pataca"), ("韩元 韩币", "Korean won|South Korean won"),
    ("人民币 元人民币", "yuan|Chinese yuan|renminbi"), ("日元 日币 日圆", "yen|Japanese yen"),
    ("英镑", "pound sterling|pounds sterling|British pound"), ("泰铢", "baht|Thai baht"), ("越南盾", "Vietnamese dong"),
    ("林吉特 令吉 马币", "ringgit|Malaysian ringgit"), ("印尼盾", "rupiah|Indonesian rupiah"),
    ("卢比", "rupee"), ("印度卢比", "Indian rupee"), ("卢布", "ruble|rouble|Russian ruble|Russian rouble"),
    ("比索", "peso"), ("墨西哥比索", "Mexican peso"), ("菲律宾比索", "Philippine peso"),
    ("法郎", "franc"), ("瑞士法郎", "Swiss franc"), ("克朗", "kroner|kronor"),
    ("瑞典克朗", "Swedish kronor"), ("挪威克朗", "Norwegian kroner"), ("丹麦克朗", "Danish kroner"),
    ("里拉", "lira|lire"), ("土耳其里拉", "Turkish lira"), ("兹罗提", "zloty"), ("雷亚尔", "reais|Brazilian reais"),
    ("迪拉姆", "dirham"), ("里亚尔", "riyal"), ("第纳尔", "dinar"), ("谢克尔", "shekel"), ("奈拉", "naira"),
    ("南非兰特", "rand|South African rand"), ("先令", "shilling"), ("便士", "pence"),
]  # fmt: skip
UNCOUNTED = "won|yuan|yen|baht|dong|ringgit|rupiah|kron[eo]r|lira|reais|naira|rand|pence"
"""A pattern for the English names that take no s."""
