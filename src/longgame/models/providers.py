"""The providers that a model's address can name."""

from typing import NamedTuple


class Provider(NamedTuple):
    """Of several environment variables, the first that is set counts."""

    name: str
    url: str
    url_variables: tuple[str, ...] = ()
    key_variables: tuple[str, ...] = ()
    key_header: str = "authorization"
    price_list: str | None = None
    """Its name in `genai-prices`."""


OPENAI = Provider("openai", "https://api.openai.com/v1", ("OPENAI_BASE_URL",), ("OPENAI_API_KEY",), price_list="openai")
ANTHROPIC = Provider(
    "anthropic",
    "https://api.anthropic.com",
    ("ANTHROPIC_BASE_URL",),
    ("ANTHROPIC_API_KEY",),
    key_header="x-api-key",
    price_list="anthropic",
)
GEMINI = Provider(
    "gemini",
    "https://generativelanguage.googleapis.com",
    ("GOOGLE_GEMINI_BASE_URL",),
    ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    key_header="x-goog-api-key",
    price_list="google",
)
DEEPSEEK = Provider(
    "deepseek", "https://api.deepseek.com", ("DEEPSEEK_BASE_URL",), ("DEEPSEEK_API_KEY",), price_list="deepseek"
)
OPENROUTER = Provider(
    "openrouter",
    "https://openrouter.ai/api/v1",
    ("OPENROUTER_BASE_URL",),
    ("OPENROUTER_API_KEY",),
    price_list="openrouter",
)
XAI = Provider("xai", "https://api.x.ai/v1", ("XAI_BASE_URL",), ("XAI_API_KEY",), price_list="x-ai")
MOONSHOT = Provider(
    "moonshot",
    "https://api.moonshot.ai/v1",
    ("MOONSHOT_BASE_URL", "MOONSHOTAI_BASE_URL"),
    ("MOONSHOT_API_KEY", "MOONSHOTAI_API_KEY"),
    price_list="moonshotai",
)
OLLAMA = Provider("ollama", "http://127.0.0.1:11434", ("OLLAMA_BASE_URL", "OLLAMA_HOST"), ("OLLAMA_API_KEY",))

ANY_SERVER = Provider("server", "")
"""The provider of `MODEL@URL`, which takes nothing from a provider's variables."""

PROVIDERS = {
    provider.name: provider for provider in (OPENAI, ANTHROPIC, GEMINI, DEEPSEEK, OPENROUTER, XAI, MOONSHOT, OLLAMA)
}
OTHER_NAMES = {"google": GEMINI, "moonshotai": MOONSHOT}
