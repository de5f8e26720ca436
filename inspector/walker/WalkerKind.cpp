#include "inspector/walker/WalkerKind.h"

#include "inspector/walker/WalkerExamples.h"
#include "inspector/walker/WalkerLooks.h"
#include "inspector/walker/cards/CollapseInstrument.h"
#include "inspector/walker/cards/JumpInstrument.h"
#include "inspector/walker/cards/LoadoutInstrument.h"
#include "inspector/walker/cards/ShieldInstrument.h"
#include "inspector/walker/checks/WalkerChecks.h"
#include "inspector/walker/controls/WalkerControls.h"
#include "inspector/walker/figure/WalkerModel.h"
#include "inspector/walker/lanes/WalkerLanes.h"
#include "protocol/walker/WalkerDescription.h"

namespace walkerscope::ui {
namespace {

KindViews walkerViews()
{
    return {.instruments =
                {{instruments::loadout, makeDrawing<LoadoutInstrument>, "loadout", "loadout.word", paintLoadoutLane},
                 {instruments::shield, makeDrawing<ShieldInstrument>, "shield", "shield.percent", paintShieldLane},
                 {instruments::jump, makeDrawing<JumpInstrument>, "jump", "jump.phase", paintJumpLane},
                 {instruments::collapse, makeDrawing<CollapseInstrument>, "wreck", "wreck.state", paintWreckLane}},
            .summaryFields = {"wreck.state", "jump.phase"},
            .colourOf = walkerBandColour,
            .thresholds = {{"body.height", "jump.brake_height", 1, "braking"},
                           {"body.height", "jump.damper_height", 1, "damper"},
                           {"body.velocity.y", "jump.brake_start_speed", -1, "braking"},
                           {"body.velocity.y", "jump.damper_speed", -1, "damper"},
                           {"jump.fuel", "jump.fuel_per_jet", 1, "a jet"},
                           {"loadout.payload", "loadout.heavy_payload", 1, "heavy"}},
            .controls = walkerControls(),
            .examples = walkerExamples()};
}

} // namespace

KindRegistration walkerKind()
{
    using namespace layers;
    KindModel model = walkerModel();
    model.bookkeepingIfZero = {"loadout.swapCounter", "loadout.pending", "loadout.swapProgress"};
    return {walkerDescription(),
            analysis::walkerAnalysis(),
            std::move(model),
            {shields, beams, projectiles, charges, flames, paths, brakingLevel, effects},
            walkerViews()};
}

} // namespace walkerscope::ui
