"""Looking into the catalogue, which quoting holds."""

from typing import Annotated

from fastapi import APIRouter, Query

from dealwright.contracts.catalogue import ProductsFound, SearchProducts
from dealwright.gateway.callers import Viewer

router = APIRouter(prefix="/v1", tags=["catalogue"])


@router.get("/products")
async def search_products(
    caller: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words of a SKU, name or alias.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> ProductsFound:
    """The products that can be quoted today, in the order of their SKUs."""
    return await caller.send(SearchProducts(words=q, limit=limit))
