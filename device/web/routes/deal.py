"""What only games with a discard need."""

from fastapi import APIRouter

from device.referee import intents
from device.web.failures import CHANGING
from device.web.site import Body, Here, SeatInPath

router = APIRouter(prefix="/api", tags=["games with a discard"], responses=CHANGING)


class Price(Body):
    price: int


@router.post("/seats/{seat}/twin", status_code=204)
async def show_twin(site: Here, seat: SeatInPath) -> None:
    """The player has shown the indicator's twin."""
    await site.ask(intents.ShowTwin(seat))


@router.put("/seats/{seat}/hand", status_code=204)
async def price_hand(site: Here, seat: SeatInPath, body: Price) -> None:
    """The player has gone out with a Hand, at the price on the players' own list."""
    await site.ask(intents.PriceHand(seat, body.price))
