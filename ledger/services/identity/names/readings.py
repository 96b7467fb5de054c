"""How the kanji of Japanese family names are read, so that a name in kana can be compared with one in kanji."""

import unicodedata

from ledger.names import typed_words
from ledger.services.identity.names.name_forms import KANJI_VARIANTS

# A kanji and its readings. Voicing (た, だ) makes no difference here.
_TABLE = """
    山:やま 田:た 川:かわ 河:かわ,こう,か 藤:ふじ,とう 佐:さ 鈴:すず 木:き,もく 高:たか,こう 橋:はし 中:なか,ちゅう
    伊:い 渡:わた,と 辺:なべ,べ,へん 部:べ,とり 本:もと,ほん 村:むら 小:こ,お 林:はやし,りん 加:か
    吉:よし,きち,きつ,きっ 口:くち 松:まつ 井:い 上:うえ,かみ,うわ,じょう 斉:さい 清:し,きよ,せい 水:みず,みな 森:もり
    池:いけ,ち 阿:あ 下:した,しも 石:いし 島:しま 前:まえ 後:ご 岡:おか 長:なが,は,ちょう,おさ 谷:たに,や,せ
    近:こん,ちか 坂:さか,ばん 遠:えん,とお 青:あお 西:にし,さい 福:ふく 太:おお,た 三:み,さん,さ 浦:うら 原:はら,わら
    野:の,や 竹:たけ 金:かね,かな,きん,こん,きむ 子:こ 和:わ,かず,いず 内:うち,ない 柴:しば 酒:さか,さけ 工:く 横:よこ
    宮:みや,く 崎:さき 安:あん,やす,あ 大:おお,だい,お 今:いま,こん 丸:まる 武:たけ,む,ぶ 杉:すぎ 増:ます,まし
    菅:すが,かん,すげ 平:ひら,たいら,へい 塚:つか 千:ち,せん 葉:は 久:く,ひさ 保:ほ,やす 岩:いわ 桜:さくら 尾:お
    菊:きく 地:ち 新:あら,しん,にい 古:ふる,こ 市:いち 浜:はま 沢:さわ 北:きた,ほう 南:みなみ,なん
    東:ひがし,あずま,とう,しょう 関:せき 熊:くま 樋:ひ 永:なが 秋:あき 服:はっ,ふく 土:つち,ど,ひじ 矢:や 広:ひろ
    瀬:せ 荒:あら 星:ほし 黒:くろ 堀:ほり 望:もち 月:つき 早:はや,さ,わ 須:す 浅:あさ 片:かた 飯:いい 辻:つじ
    成:なり,なる 栗:くり 篠:しの 五:ご,い 十:そ,と,が,じゅう 嵐:あらし,らし 萩:はぎ,おぎ 荻:おぎ 江:え 臼:うす 奥:おく
    富:とみ,ふ,と 植:うえ 根:ね 白:しら,しろ 泉:いずみ 畑:はた,はたけ 畠:はた,はたけ 桑:くわ 柳:やなぎ,やな,やぎ
    八:や,はち 戸:と,へ 細:ほそ 沼:ぬま 馬:ま,ば,うま 場:ば 稲:いな,いね 岸:きし 神:かみ,かん,じん,こう 赤:あか
    町:まち 津:つ 多:た 宇:う 梅:うめ 榎:えのき,えの 落:おち 合:あい,ごう 相:あい,そう,さが 若:わか 亀:かめ 鶴:つる
    徳:とく 滝:たき 深:ふか 日:ひ,にち,くさ 笠:かさ,りゅう 倉:くら 城:しろ,き,じょう 霧:きり 桐:きり 牧:まき
    米:よね,こめ 塩:しお 朝:あさ 天:あま,てん 有:あり,う 磯:いそ 角:かど,すみ,つの,かく 門:かど,もん 鎌:かま 草:くさ
    国:くに,こく 笹:ささ 志:し 柏:かしわ 春:はる,かす 夏:なつ 花:はな 羽:は,はね,う 比:ひ 嘉:か 堤:つつみ 寺:てら,じ
    豊:とよ 鳥:とり 名:な 丹:たん,に 二:に,ふた 一:いち,いっ,ひと 半:はん 船:ふな,ふね 真:ま,さな,しん
    向:むかい,むこう,むか 室:むろ 茂:も,しげ 守:もり 柿:かき 梶:かじ 香:か,こう 児:こ 玉:たま 湯:ゆ 脇:わき
    出:で,いで,いず 入:いり 越:こし,お,えち 智:ち 賀:か 屋:や 間:ま 見:み 代:しろ,よ,だい 方:かた 形:かた 垣:かき
    生:いく,お,う,ふ,にゅう,せい 宅:やけ,たく 淵:ふち 浪:なみ 波:なみ,は 岳:たけ 峰:みね 園:その 沖:おき 里:さと
"""


def _plain(kana: str) -> str:
    """Without the marks of voicing."""
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in kana)


def _readings() -> dict[str, tuple[str, ...]]:
    readings = {}
    for entry in _TABLE.split():
        kanji, kana = entry.split(":")
        readings[kanji] = tuple(map(_plain, typed_words(kana)))
    for kanji in list(readings):
        readings |= dict.fromkeys(KANJI_VARIANTS.get(kanji, ""), readings[kanji])
    return readings


_READINGS = _readings()
_FAMILY_NAME = 2  # Its usual length in kanji. A name with no space does not show where it ends.


def beginnings_in_other_script(name: str) -> set[str]:
    """The characters with which this name could begin in kana, if it is in kanji, or the other way round."""
    if name[0] in _READINGS:
        letters = {reading[0] for reading in _READINGS[name[0]]}
        marked = {unicodedata.normalize("NFC", letter + mark) for letter in letters for mark in "\u3099\u309a"}
        return letters | {letter for letter in marked if len(letter) == 1}
    plain = _plain(name)
    return {kanji for kanji, readings in _READINGS.items() if plain.startswith(readings)}


def begins_as_read(kana: str, kanji: str) -> bool:
    """Whether two names begin with one family name. The rest is not compared, as given names are read freely."""
    rests = [_plain(kana)]
    family_name = kanji.split()[0][:_FAMILY_NAME]
    if family_name[1:] == "々":  # It repeats the kanji before it.
        family_name = family_name[0] * 2
    for character in family_name:
        readings = _READINGS.get(character, ())
        matched = [rest.removeprefix(reading) for rest in rests for reading in readings if rest.startswith(reading)]
        rests = matched + [rest[1:] for rest in matched if rest.startswith("ノ")]  # Unwritten, as in 井上.
    return bool(rests)
