"""What only games with a discard need."""

from fastapi import APIRouter
from pydantic import Field

from device.referee import intents
from device.web.failures import CHANGING
from device.web.site import Body, Here, SeatInPath
from scoring import parse_tile

router = APIRouter(prefix="/api", tags=["games with a discard"], responses=CHANGING)


class Indicator(Body):
    tile: str = Field(examples=["R4"])
    in_view: bool = Field(
        True, description="false if it lies out of view, and the camera took a discard for it"
    )


class Price(Body):
    price: int


@router.put("/indicator", status_code=204)
async def set_indicator(site: Here, body: Indicator) -> None:
    """The true face of the indicator, or of the trump."""
    await site.ask(intents.SetIndicator(parse_tile(body.tile), body.in_view))


@router.post("/seats/{seat}/twin", status_code=204)
async def show_twin(site: Here, seat: SeatInPath) -> None:
    """The player has shown the indicator's twin."""
    await site.ask(intents.ShowTwin(seat))


@router.put("/seats/{seat}/hand", status_code=204)
async def price_hand(site: Here, seat: SeatInPath, body: Price) -> None:
    """The player has gone out with a Hand, at the price on the players' own list."""
    await site.ask(intents.PriceHand(seat, body.price))
