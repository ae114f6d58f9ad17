"""Asking a language model, within a budget. LangChain is imported only once one is configured."""
