"""The first-run guide. These wait for the camera, so FastAPI runs them on its threads."""

from fastapi import APIRouter

from device.web.documents import Json
from device.web.failures import CHANGING, described
from device.web.language import Language
from device.web.site import ANNOUNCED, PAIRED, Here
from scoring.words.message import word

router = APIRouter(prefix="/api/guide", tags=["setting up"])


@router.get("")
async def standing(site: Here) -> Json:
    """`state` is `due` at first, `done` after the guide, and `moved` once the camera has been rehung."""
    return {"state": site.box.guide_state}


@router.get("/view", responses=described(401, 409), dependencies=PAIRED)
def view(site: Here, language: Language) -> Json:
    """What is wrong with the camera's view, where its tiles are, and the play area that they mark, if any."""
    found = site.box.guide.survey()
    height, width = found.frame.shape[:2]
    return {
        "advice": [{"problem": one.problem, "message": word(one.message, language)} for one in found.advice],
        "tiles": [[round(place.x / width, 4), round(place.y / height, 4)] for place in found.places],
        "usable": found.calibration is not None,
        "area": found.calibration.play_area if found.calibration and found.marked else None,
    }


@router.post("/done", status_code=204, responses=CHANGING, dependencies=ANNOUNCED)
def finish(site: Here) -> None:
    """Keeps the view as it is now, with the play area if tiles mark one."""
    site.box.guide.finish()
