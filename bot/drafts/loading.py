"""Loading one draft among many, where a damaged or erased one must not hold up the others."""

from bot.drafts.draft import Draft
from bot.drafts.service import Drafts
from bot.engine import Refusal
from bot.storage.database import StorageFailure


async def if_readable(drafts: Drafts, draft_id: int) -> Draft | None:
    try:
        return await drafts.get(draft_id)
    except StorageFailure:
        raise
    except Refusal:
        return None
