import pytest

from campaigns.texts.drawing import as_html, as_words
from campaigns.texts.markdown import TooHard, parse, wiki_links
from tests.campaigns.texts.hard_texts import DRAWN, REFUSED


def drawn(text):
    return as_html(text).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "# A\n###### b\n## C",
            '<h3 class="rank-1">A</h3><h4 class="rank-6">b</h4><h4 class="rank-2">C</h4>',
        ),
        ("A ==bright **red**== lamp", "<p>A <mark>bright <strong>red</strong></mark> lamp</p>"),
        ("a == b, c == d, `==e==`", "<p>a == b, c == d, <code>==e==</code></p>"),
        ("Runs the ferry. ^4a7c1e", "<p>Runs the ferry.</p>"),
        ("- one ^a\n  - two\n\n^list", "<ul><li>one<ul><li>two</li></ul></li></ul>"),
        ("2^8 is\nmore", "<p>2^8 is<br>more</p>"),
        ("- [x] paid\n- [ ] owed", "<ul><li>☑ paid</li><li>☐ owed</li></ul>"),
        ("<div>\n*a* <b>\n</div>", "<p>&lt;div&gt;<br><em>a</em> &lt;b&gt;<br>&lt;/div&gt;</p>"),
        ("`[[a|b]] <i>` \\[[c]]", "<p><code>[[a|b]] &lt;i&gt;</code> [[c]]</p>"),
        ("```\n[[ü|b]] <i>\n```", "<pre><code>[[ü|b]] &lt;i&gt;</code></pre>"),
        ("[a](javascript:x) [b](<data:text/html,x>)", "<p>a b</p>"),
        ("\ue0000\ue001 &#xE000;0&#xE001; [[a]]", "<p>\ue0000\ue001 \ue0000\ue001 a</p>"),
        (
            "> [!tip] Mind *this*\n> Body",
            '<blockquote class="callout" data-callout="tip">'
            "<p><strong>Mind <em>this</em></strong></p><p>Body</p></blockquote>",
        ),
        (
            "> [!faq]-\n> Body",
            '<details class="callout" data-callout="faq">'
            "<summary>Faq</summary><p>Body</p></details>",
        ),
    ],
)
def test_what_people_write_in_obsidian_is_drawn(text, html):
    assert drawn(text) == html


def test_footnotes_are_numbered_as_they_are_met():
    html = drawn("Lamp.[^b] Paid.[^a]\n\n[^a]: Ferryman\n\n[^b]: In eels.")
    assert html.startswith('<p>Lamp.<a href="#text-note-1"><sup>[1]</sup></a> Paid.')
    assert '<li id="text-note-1"><p>In eels.</p></li><li id="text-note-2"><p>Ferryman' in html


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_links_bar_ends_no_cell(bar):
    text = f"| Who | Fee |\n|---|--:|\n| [[Fähre{bar}boat]] | 5 marks |"
    assert '<td>boat</td><td class="to-right">5 marks</td>' in drawn(text)
    assert [(link["title"], link[0]) for link in wiki_links(text)] == [
        ("Fähre", f"[[Fähre{bar}boat]]")
    ]


def test_surplus_cells_and_a_second_footnote_of_one_name_are_drawn():
    html = drawn("> a|b\n> -|-\n> 1|2|<more>|\n> 3\n> 4|5\n\n[^1]: First\n\n[^1]: Second")
    assert (
        "<td>2 | &lt;more&gt;</td></tr><tr><td>3</td><td></td></tr><tr><td>4</td><td>5</td>" in html
    )
    assert "<p>First</p><p>Second</p>" in html


def test_a_picture_on_the_web_is_only_linked():
    html = drawn("![a map](https://example.org/map.png) (www.example.org/a_(b)).")
    assert "<img" not in html
    assert '<a href="https://example.org/map.png" target="_blank"' in html
    assert ">www.example.org/a_(b)</a>).</p>" in html


def test_a_word_after_a_lone_carriage_return_is_drawn():
    assert "word" in drawn("\t-\n\rword")


def test_words_have_no_markup():
    assert as_words("# A\n- **b** [[c|d]] &amp; <e>\n\n| f | g |\n|-|-|") == "A b d & <e> f g"


@pytest.mark.parametrize("name", DRAWN)
def test_a_hard_text_is_drawn_and_stays_small(name):
    html = as_html(DRAWN[name])
    assert 'class="written"' not in html
    assert len(html) < 1_000_000


@pytest.mark.parametrize("name", REFUSED)
def test_one_past_a_limit_is_refused_or_shown_as_plain_text(name):
    with pytest.raises(TooHard, match="at most"):
        parse(REFUSED[name])
    assert as_html(REFUSED[name]).startswith('<p class="written">')
