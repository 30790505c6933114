"""Turns numbers in words into digits. A network often gets their value wrong, and digits can be held to theirs."""

import re
from decimal import Decimal

import regex

from model.text.currencies import FAMILIAR
from model.text.numbers import CHINESE_DIGITS, ENGLISH_DIGITS, ORDINALS, find_numbers, value_of
from model.text.units import INTO_ENGLISH, NO_UNIT, SPELT_OUT

_ONES, _TEENS, _TENS = (
    f"(?:{'|'.join(word for word, value in ENGLISH_DIGITS.items() if value in values)})\\b"
    for values in (range(1, 10), range(10, 20), range(20, 100))
)
_LAST = f"(?:-{_ONES}|[ ]{_ONES}(?!-))"  # Not in "twenty five-dollar bills".
_OVER_9 = f"(?:{_TENS}{_LAST}?+|{_TEENS})"
_WORD = rf"(?:{_ONES}|{_TEENS}|{_TENS}|(?:oh|point|hundred|thousand|[mb]illion|trillion)s?\b)"
_FIRSTS = ORDINALS[:9]
_TH = {re.sub("y$", "ie", word).replace("lve", "lf") + "th": n for word, n in ENGLISH_DIGITS.items() if n > 10}
_ORDINAL = rf"(?:{'|'.join(ORDINALS[:10])}|\w+[dn]th)"
# After these, "5% off" is an error, a fall or a cut.
_NO_PRICE = (
    r"\b(?:guess|estimat|forecast|predict|calculat|measur|reading|clock|sensor|figures|numbers|results?\b|shares\b"
    r"|turn|switch|cut|knock|shav|trim|wip)[^.,;!?]{0,30}"
)
_PRICE = r"(?:\dp?|dime|cents?|pence|yuan|yen|(?:dollar|buck|pound|euro|shilling)s?)"  # As in "$3 a dozen".
# Numbers side by side may be a time, as in "seven thirty", and are left to the network.
_ENGLISH = rf"""
    (?<!\b{_WORD}[\s-]|\w|\d-|\b(?:an?|(?:hundred|thousand)[ ]and)[ ])
    (?-i:(?=[a-z]|\w+[ -]century))  # A capital marks a name.
    (?: (?P<rank>{"|".join(_TH)})\b(?![ -]hour)  # Not "the eleventh hour".
      | (?P<rank>{_TENS}(?:-|[ ](?=\w+[ ](?:of|century)\b))(?:{"|".join(_FIRSTS)}))\b
        (?!(?<=second)(?![ ](?:of|century|birthday|anniversary|floor|place)\b))  # Not "a thirty-second film".
      | (?<=\b(?:in|since|year)[ ])(?P<century>(?:eigh|nine)teen|twenty)[ ](?P<years>{_OVER_9})
        (?=[.,;!?]|$|[ ](?:and|or|when|the|he|she|they|we|i|it|to|in|at|by|with|was)\b)
      | (?<=\b(?:the|early|mid|late)[ ])(?P<century>(?:eigh|nine)teen|twenty)[ -]
        (?P<years>(?:twen|thir|for|fif|six|seven|eigh|nine)t)ies\b)
  | (?<!\b{_WORD}[\s-]|\w|\d-)
    (?:(?P<low>{_ONES})(?P<to>[ ](?:to|or)[ ]|(?<=between[ ]\w+)[ ]and[ ])(?={_ONES}[ ]hundred))?
    (?P<count>(?P<high>a|{_ONES}|{_OVER_9})[ -]hundred\b(?:(?:[ -]and)?(?:[ -]{_OVER_9}|{_LAST})(?![ ]hundred))?+
      | (?!ten\b){_OVER_9})
    (?![\s-](?:(?!point\b(?![ ]{_ONES})){_WORD}|(?:and[ ])?{_ORDINAL}\b))
  | (?<!\b{_WORD}[\s-]|[\w-])(?P<count>{_ONES}|ten)  # Both ends of "two or three pints".
    (?=(?:[ ](?:or|to)[ ](?:{_ONES}|ten))?[ -]{NO_UNIT}(?-i:{"|".join(SPELT_OUT).replace(" ", "[ ]")})(?![\w-]))
  | (?<![\w.,/–-]|(?:\d|{_WORD})[ ](?:and|or|to)[ ]|[–-][ ])(?P<decades>[1-9]\d?)[ ]decades\b
  | (?<![\w-]|(?:{_WORD}|{_PRICE}|\ba|\bhalf)[ ]|(?:{_WORD}|\d)[ ](?:and|or|to)[ ])  # Not "two or three dozen".
    (?P<dozens>half[ -]a|a[ ]half|a|{_ONES})[ -](?-i:dozen(?=[ ](?!(?:or|and)\b)[a-z]))
  | (?:(?<=\b(?:in|for|within|after|about|over|than|nearly|almost|spen[dt]s?|takes?|took)[ ])  # Not "$9 a fortnight".
      | \b(?=a[ ]fortnight[ ](?:ago|later|earlier)\b))
    (?P<weeks>a)[ ](?-i:fortnight)\b(?!['’-]|[ ](?:or|and[ ]a)\b)
  | (?<=\d)(?:[ ]?%|[ ]per[ ]?cent)[ ]off(?<!{_NO_PRICE})  # Not "10% off target".
    (?=[.,;!?]|$|[ ](?:on|at|today|this|with|when|if|until)\b|[ ](?P<goods>all|every\w*|any|your|selected)\b(?!-))
"""

_ONE, _NUMERAL = "[一二三四五六七八九]", "零〇一二两三四五六七八九十百千万亿几数"
_CAPITALS = "壹贰叁肆伍陆柒捌玖"
_TO_24 = f"(?:二十[一二三四]?|十{_ONE}?|{_ONE}|[两零])"
_TO_99 = f"(?:{_ONE}?十{_ONE}?|{_ONE})"
_EACH = (
    "一[个件斤晚天位份张本双台次只条]"  # A last digit may stand for its unit, as in 一百五, but 五百一个 is 500 each.
)
_TO_999 = f"(?:{_ONE}|两)百(?:零{_ONE}|{_ONE}十{_ONE}?|(?!{_EACH}){_ONE}|(?![货姓科合度]|分[点比位]))"
_TO_9999 = f"(?:{_TO_999}|(?:{_ONE}|两)千(?:{_TO_999}|零{_TO_99}|(?!{_EACH}){_ONE})?)"
_FRACTION = f"点(?:零|{_ONE}){{1,6}}"
_PAID = rf"(?!三四|五六|六七|七八|八九)(?P<paid>{_ONE}(?:点?{_ONE})?|[1-9](?:\.?[0-9])?)[ ]?折"
_MEASURE = "[米倍元度吨升秒级磅岁斤亩]|公[里斤尺顷升]|英[里尺寸镑]|[美欧]元|[厘毫千][米克升]|小时|个百分点"
# Not 2块2.5寸的硬盘, 4块8 GB or 两块一长一短.
_ENDS = rf"(?!(?<=\d)(?:[ %％×*+\"″]|[.,:/–-]\d(?![米块]))|[高长宽]一)(?=\W|$|[的了吧啊高长宽以左]|{_EACH})"
# Words and sayings that only look like numbers, by what stands before one and what follows it.
_NOT_AFTER = "星期|礼拜|周|七老|正经|[百千]儿|大年|双(?=十)|[这那统唯](?=一)"
_NOT_BEFORE = (
    r"[字足全般铃肩陵古]|指肠|计(?![算划])|进制|行诗|步笑|而立|[角边]形|长?假期?|黄金周|(?<=十)分(?![钟之]|\W|$)"
)
# Most of these characters have other meanings, so each form asks for a context that leaves no doubt.
_CHINESE = rf"""
    (?=[{_NUMERAL}{_CAPITALS}拾\d])(?<![{_NUMERAL}\d.]|[{_NUMERAL}\d]点|{_NOT_AFTER})
    (?: (?P<year>[一二][零〇一二三四五六七八九]{{3}})(?=年)  # 一九八七年
      | (?<!元前[ ]?)(?P<era>1[1-9]|2[01]|十{_ONE}|二十一?)[ ]?世纪的?[ ]?
        (?P<decade>[1-9]0|{_ONE}十|{_ONE}(?=、?{_ONE}十))
        (?:[ ]?(?P<to>[-–~～到至、和]?)[ ]?(?P<later>[1-9]0|{_ONE}十))?[ ]?(?=年代)  # 20世纪90年代
      | (?<![第周])(?P<tenths>两三|三四|四五|五六|六七|七八|八九)成(?=以上|左右|的|$|\W)  # 两三成
      | (?<=打|全场|享受?)(?P<least>{_ONE}|[1-9])折?[-–~～到至]{_PAID}  # 全场三到五折
      | (?<=打|全场|享受?){_PAID}(?![扣以起两])  # 打八折
      | (?<![大内登着队入退收放{_CAPITALS}拾佰仟])(?=[{_CAPITALS}拾])
        (?P<formal>(?:[{_CAPITALS}](?![{_CAPITALS}])|[零拾佰仟万亿]){{2,24}}+)[元圆]  # 壹佰贰拾元
      | (?<![第周这那初张李]|公元前?)(?!八九年)  # That is also 1989.
        (?P<tens>{_ONE}?十(?!两))?
        (?P<few>两三|三四|四五|五六|六七|七八|八九)  # 两三天, but 七八级 may be the class of 1978.
        (?=[个天次周岁名位年度](?![级半])|分钟|块钱|(?!级(?!大?风|地震)|元[旦宵]){NO_UNIT}(?:{_MEASURE}))
      | (?<!第|零下)(?!十几岁)(?P<over>{_ONE}?十)几(?![万亿号日点了的吧啊呢乎率何]|年代|\W|$)  # 十几个, but not teens
      | (?<!第)(?P<whole>[一两12])米(?P<part>{_ONE}{{1,2}}+|[1-9]\d?+){_ENDS}  # 一米六五
      | (?<![第这那每])(?P<whole>{_TO_99}|两|\d{{1,3}})块(?P<part>{_ONE}|[1-9])
        (?:[毛角]钱|毛(?![巾线衣色]|{_ONE}|\d)|角?{_ENDS})  # 三块五
      | (?<![-–~～到至于、]){_PAID}(?=优惠|[出销]售)  # 八折优惠
      | (?<=[近约过了达占逾超])(?P<tenths>{_ONE}|[两1-9])
        [ ]?成(?![员功为本绩立长果就年品分不人熟交像半\d]|{_ONE})  # 近七成
      | (?<![第差])(?P<hour>{_TO_24}|[0-2]?[0-9])[ ]?点[ ]?
        (?: (?P<minute>半(?![点数])|[一三]刻)  # 三点半
          | (?!十分)(?:零(?={_ONE}))?(?P<minute>(?<=零){_ONE}|[二三四五]?十{_ONE}?|[0-5][0-9])
            [ ]?分(?![钟之]))  # 十点零五分
      | (?<=[{_NUMERAL}\d][ ]?年)(?P<count>{_ONE}|十)(?=月)  # 2021年二月
      | (?P<count>{_ONE}|十)(?=月(?:[份底初]|[上中下]旬|(?:{_TO_99}|\d\d?)[日号]))  # 二月份
      | (?<=[{_NUMERAL}\d]月)(?P<count>{_ONE}|十)(?=[日号])  # 2月一日
      | (?<![每第]|分之|[单之同](?=一))(?!一升[一再]|(?<=[高初大张李]).[升克])(?P<count>{_ONE}|[两十])
        (?=(?:[到至](?:{_ONE}|[两十]))?{NO_UNIT}(?:{"|".join(INTO_ENGLISH | FAMILIAR)}))  # 三斤, 三到五克
      | (?P<percent>百分之|(?<=百分之[{_NUMERAL}点]{{1,9}}[到至]))
        (?P<count>(?:{_TO_9999}|{_TO_99}|百|零)(?:{_FRACTION})?+)  # 百分之十七点五
      | (?<![哪有早晚差])(?P<count>(?:{_TO_9999}|{_TO_99}|零){_FRACTION})(?={_MEASURE})  # 三点五公里
      | (?:(?P<low>{_ONE}|两)(?P<to>[到至、]?)(?={_ONE}[百千]|(?<![到至]){_ONE}十))?  # 两三百
        (?!一十)(?=(?P<high>.))(?P<count>{_TO_9999}|{_ONE}十{_ONE}?+|十{_ONE})(?<!二百五)(?!{_NOT_BEFORE}))
    (?:(?<=[折成半刻分元圆毛角钱])|(?=千[米克瓦卡伏赫]|{_EACH})|(?![{_NUMERAL}\d]|[来多余][万亿]|{_FRACTION}(?![十分刻])))
"""
_FORMAL = str.maketrans(_CAPITALS + "拾佰仟", "一二三四五六七八九十百千")
_MINUTES = {"一刻": 15, "半": 30, "三刻": 45}
_PATTERNS = {"en": regex.compile(_ENGLISH, regex.VERBOSE | regex.I), "zh": regex.compile(_CHINESE, regex.VERBOSE)}
# Far quicker to look for.
_HINTS = {
    "en": re.compile(
        "teen|[nrfxhe]t(?:y|ieth)|eleven|twel[vf]|hundred|[%t] off|dozen|fortnight|decades"
        f"|(?:ne|wo|ee|ur|ve|ix|en|ht)[ -](?:{'|'.join(sorted({unit[:4].lower() for unit in SPELT_OUT}))})"
    ),
    "zh": re.compile(f"[世十百千折成点月年元圆米块镑金]|两三|三四|四五|五六|六七|七八|八九|{'|'.join(INTO_ENGLISH)}"),
}


def in_digits(text: str, language: str) -> str:
    """Those from 11 up to the scales that `find_numbers` reads, and smaller ones in a measure or a Chinese time."""
    if language not in _PATTERNS or not _HINTS[language].search(text.lower()) or not _PATTERNS[language].search(text):
        return text
    scaled = {place for n in find_numbers(text, language) if n.value is not None for place in range(n.start, n.end)}
    return _PATTERNS[language].sub(lambda match: match[0] if match.end() - 1 in scaled else _digits(match), text)


def _digits(match: regex.Match[str]) -> str:
    parts = match.groupdict()
    if "rank" in parts and not match[0].isascii():  # In any letter case, İ matches i.
        return match[0]
    if year := parts.get("year"):
        return "".join(str(CHINESE_DIGITS[digit]) for digit in year)
    if era := parts.get("era"):
        years = (f"{value_of(era) - 1}{value_of(decade[0])}0" for decade in (parts["decade"], parts["later"]) if decade)
        return ("年代和" if (parts["to"] or "") in "、和" else "年代到").join(years)
    if paid := parts.get("paid"):
        return "到".join(_saved(end) for end in (paid, parts["least"]) if end) + "的折扣"
    if few := parts.get("few"):
        ends = [str(value_of(parts["tens"] + end)) for end in few] if parts["tens"] else few
        return "或".join(ends)  # A network takes 到 for "until".
    if over := parts.get("over"):
        return f"{value_of(over)}多"
    if whole := parts.get("whole"):
        digits = "".join(str(CHINESE_DIGITS.get(digit, digit)) for digit in parts["part"])
        return f"{value_of(whole)}.{digits}{'米' if '米' in match[0] else '元'}"
    if match[0].lower().endswith("off"):
        return f"% discount{' on' * bool(parts['goods'])}"
    if dozens := (parts.get("dozens") or "").lower():
        return str(6 if "half" in dozens else 12 * ENGLISH_DIGITS.get(dozens, 1))
    if decades := parts.get("decades"):
        return f"{decades}0 years"
    if article := parts.get("weeks"):
        return "Two weeks" if article == "A" else "two weeks"
    if formal := parts.get("formal"):
        return f"{value_of(formal.translate(_FORMAL))}元"
    if rank := (parts.get("rank") or "").lower():
        tens, *first = re.split("[ -]", rank)
        place = ENGLISH_DIGITS[tens] + _FIRSTS.index(first[0]) + 1 if first else _TH[rank]
        return f"{place}{first[0][-2:] if first else 'th'}"
    if century := parts.get("century"):
        is_decade = match[0].lower().endswith("ies")
        return f"{value_of(century)}{value_of(parts['years'] + 'y' * is_decade)}{'s' * is_decade}"
    if minute := parts.get("minute"):
        return f"{value_of(parts['hour'])}点{_MINUTES.get(minute) or value_of(minute):02}分"
    if tenths := parts.get("tenths"):
        return "到".join(f"{value_of(end) * 10}%" for end in tenths)
    value = value_of(parts["count"])
    if not parts["low"]:
        return f"{value}{'%' * (parts.get('percent') is not None)}"
    low, high = value_of(parts["low"]), value_of(parts["high"])
    is_list = parts["to"] == "、" and (low == 1 or high != low + 1)
    if is_list or (low == 1 and high > 2) or (low >= high and not parts["to"]):  # As in "from one to five hundred".
        return match[0]
    # In "two or three hundred", the unit is that of both ends.
    return f"{low * Decimal(10) ** value.adjusted() if low < high else low}{parts['to'] or '到'}{value}"


def _saved(paid: str) -> str:
    """八折 names what is paid, and English what is saved."""
    digits = "".join(str(CHINESE_DIGITS.get(digit, digit)) for digit in paid if digit not in ".点")
    return f"{100 - int(digits.ljust(2, '0'))}%"
