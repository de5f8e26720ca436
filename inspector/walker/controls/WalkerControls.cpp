#include "inspector/walker/controls/WalkerControls.h"

#include "inspector/walker/controls/KeyboardDriver.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {
namespace {

Values fireBeam(Vec3 eye, Vec3 point, const std::string& /*entity*/)
{
    return Values()
        .add("from", eye)
        .add("direction", (point - eye).normalised())
        .add("range", std::ceil((point - eye).length()) + 200.0)
        .add("amount", 1000)
        .add("action", "beam");
}

Values placeCharge(Vec3 /*eye*/, Vec3 point, const std::string& entity)
{
    return Values().add("walker", entity).add("position", point).add("amount", 1300).add("action", "charge");
}

QStringList suggestionsFor(const Header& header, const std::string& key)
{
    static const std::map<std::string, QStringList> fixed{{"hardpoint", {"0", "1", "2", "3", "4"}},
                                                          {"seat", {seatNames.begin(), seatNames.end()}},
                                                          {"kind", {"kinetic", "explosive", "energy"}},
                                                          {"amount", {"1300"}},
                                                          {"range", {"800"}},
                                                          {"index", {"1"}},
                                                          {"throttle", {"1", "0", "-1"}},
                                                          {"steer", {"0", "1", "-1"}},
                                                          {"position", {"0, 0, 0"}},
                                                          {"velocity", {"0, 10, 0"}},
                                                          {"from", {"0, 5, -100"}},
                                                          {"direction", {"0, 0, 1"}},
                                                          {"game_master", {"false", "true"}}};
    QStringList names = fixed.contains(key) ? fixed.at(key) : QStringList();
    for (const Module& module : header.modules) {
        if (key == "module")
            names.append(qs(module.id));
    }
    return names;
}

} // namespace

KindControls walkerControls()
{
    return {
        .hint = "W A S D drive the selected walker, Q jumps (twice for the jet), E parks.",
        .keys = {{"Drive the selected walker", "W A S D"}, {"Jump; twice for the jet", "Q"}, {"Park or stand up", "E"}},
        .listenToKeys = [](Session& session, Playback& playback,
                           QWidget* window) { new KeyboardDriver(session, playback, window); },
        .tools = {{"A click fires a beam", fireBeam}, {"A click places a charge", placeCharge}},
        .textKeys = {"module", "seat", "zone", "kind"},
        .suggestionsFor = suggestionsFor};
}

} // namespace walkerscope::ui
