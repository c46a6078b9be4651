"""Makes MkDocs's pages from the files as they lie, so that the same links work on GitHub."""

from __future__ import annotations

import html
import posixpath
import re
from pathlib import Path

from latex2mathml.converter import convert
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[4]
PICTURES = (".svg", ".png", ".jpg")
LANGUAGES = {".cu": "cuda", ".cpp": "cpp", ".hpp": "cpp", ".h": "cpp", ".py": "python"}
LANGUAGES |= {".cmake": "cmake", ".yml": "yaml"}
# Code comes first, so that what looks like a link in it is passed over.
_CODE_OR_LINK = re.compile(r"(?s:```.*?```)|`[^`\n]*`|\]\((?!\w+:)([^)#\s]+)")
_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def _pages() -> list[str]:
    found = [*ROOT.glob("*.md"), *ROOT.glob("chapters/*/README.md"), *ROOT.glob("docs/*.md")]
    return [page.relative_to(ROOT).as_posix() for page in found]


def _target(page: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def _is_source(path: str) -> bool:
    return not path.endswith((".md", *PICTURES)) and (ROOT / path).exists()


def _source_page(path: str) -> str:
    """An exercise is shown as its starter, whatever has been written into it here."""
    file = ROOT / re.sub(r"^exercises/([^/]+)/", r"chapters/\1/starters/", path)
    if file.is_dir():
        names = (each.relative_to(file).as_posix() for each in file.rglob("*") if each.is_file())
        text = "\n".join(sorted(names))
    else:
        text = file.read_text(encoding="utf-8").rstrip()
    language = LANGUAGES.get(file.suffix, "text")
    head = f"---\nsearch: {{exclude: true}}\n---\n# {file.name}\n\n`{path}`\n\n"
    return f"{head}`````{language}\n{text}\n`````\n"


def _anchor(heading: str, separator: str) -> str:
    """As GitHub makes them."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", separator)


def on_config(config: MkDocsConfig) -> None:
    """The menu follows the README: a section for each of its tables of pages."""
    config.mdx_configs["toc"]["slugify"] = _anchor
    config.nav = [{"Home": "README.md"}]
    for section in (ROOT / "README.md").read_text(encoding="utf-8").split("\n## "):
        if rows := re.findall(r"^\| \[([^\]]+)\]\(([^)#]+\.md)\)", section, re.MULTILINE):
            config.nav.append({section.partition("\n")[0]: [{name: to} for name, to in rows]})


def on_files(files: Files, config: MkDocsConfig) -> Files:
    kept = [file for file in files if file.src_dir != config.docs_dir]  # the theme's
    kept.append(
        File.generated(config, "site.css", abs_src_path=f"{ROOT}/common/tools/author/site/site.css")
    )
    pages = _pages()
    linked = {
        _target(page, link)
        for page in pages
        for link in _CODE_OR_LINK.findall((ROOT / page).read_text(encoding="utf-8"))
        if link
    }
    for path in sorted({*pages, *linked}):
        if _is_source(path):
            content = _source_page(path)
            kept.append(
                File.generated(
                    config, f"{path}.md", content=content, inclusion=InclusionLevel.NOT_IN_NAV
                )
            )
        elif (ROOT / path).is_file():
            kept.append(File(path, str(ROOT), config.site_dir, config.use_directory_urls))
    return Files(kept)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def to_page(found: re.Match[str]) -> str:
        is_source = found[1] and _is_source(_target(page.file.src_uri, found[1]))
        return f"{found[0].rstrip('/')}.md" if is_source else found[0]

    return markdown if page.file.generated_by else _CODE_OR_LINK.sub(to_page, markdown)


def on_page_content(content: str, **_: object) -> str:
    """Browsers draw MathML themselves, so formulas need no script."""

    def mathml(found: re.Match[str]) -> str:
        return convert(html.unescape(found[2]), display="block" if found[1] == "div" else "inline")

    return _FORMULA.sub(mathml, content)
