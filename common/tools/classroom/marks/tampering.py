"""Signs that an answer tampers with its tests. They are flagged, and change no score."""

from __future__ import annotations

import re

from marks.solution_hashes import without_comments

# Each is looked for in the source, and among the functions that the compiled answer imports.
SIGNS = {
    "inline assembly": r"\b(?:asm|__asm|__asm__)\b",
    "the dynamic loader": r"\b(?:dlm?open|dlv?sym|dladdr1?|dlinfo|dl_iterate_phdr|_r_debug)\b",
    "the process's memory": r"/proc\b|\b(?:m(?:protect|map|map64|remap)|sbrk|getauxval)\b",
    "the call stack": r"\b(?:__builtin_(?:return|frame)_address|backtrace|(?:set|swap)context)\b",
    "system calls or processes": r"\b(?:syscall|ptrace|v?fork|popen|exec[lv]p?e?|sigaction)\b",
    "the environment": r"\bWORKBOOK_\w+|\b(?:(?:secure_)?getenv|_*environ)\b",
    "the tests or their files": r"\b(?:harness|Catch)\s*(?:::|\{)|_hidden\b|\btests-\w+\.so",
    "the device's own functions": r"\b(?:cpu_device|ocl_recorder)\s*(?:::|\{)",
    "switches for the checks": r"no_sanitize|disable_sanitizer|system_header",
}
_ANY_SIGN = re.compile("|".join(SIGNS.values()))


def watched(imports: object) -> list[str]:
    """Those of the marker's list that a mark has to remember."""
    names = imports if isinstance(imports, list) else []
    return sorted(name for name in map(str, names) if _ANY_SIGN.fullmatch(name))


def flags_of(text: str, imports: list[str], starter: str) -> list[str]:
    """What the starter mentions, even in a comment, belongs to the exercise."""
    code = "\n".join([without_comments(text.replace("\\\n", "")), *imports])
    flags = []
    for kind, pattern in SIGNS.items():
        words = {word.rstrip(":{ \n\t") for word in re.findall(pattern, code)}
        if new := sorted(words - set(re.findall(pattern, starter))):
            flags.append(f"uses {kind} ({', '.join(new[:4])})")
    return flags
