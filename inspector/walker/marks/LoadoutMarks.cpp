#include "inspector/analysis/text/NumberText.h"
#include "inspector/walker/marks/FaultScene.h"
#include "protocol/walker/Anatomy.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

constexpr float moduleExtent = 1.6F; ///< About the radius of a module, in metres.

/// Returns text such as "Autocannon (3)".
std::string moduleText(const FaultScene& fault, int hardpoint, int index)
{
    if (index == 0)
        return "nothing";
    const Module* module = fault.session.header().module(hardpoint, index);
    return module ? fmt::format("{} ({})", module->label, index) : fmt::format("module {}", index);
}

Vec3 middleOfModule(const FaultScene& fault, int hardpoint)
{
    return fault.figure.mount(hardpoint) *
           (hardpoints[hardpoint].moduleClass == ModuleClass::Back ? Vec3() : axisZ * 0.8F);
}

} // namespace

void markStaleMount(FaultScene& fault)
{
    const auto hardpoint = fault.hardpoint();
    const auto word = fault.walker.state.get(fields::loadout::word);
    const auto mounted = hardpoint ? fault.walker.state.get(fields::loadout::mounted[*hardpoint]) : std::nullopt;
    if (!word || !mounted)
        return;
    const int wanted = slotOf(*word, *hardpoint);
    const Hardpoint& site = hardpoints[*hardpoint];
    const bool isStale = *mounted != wanted;
    fault.parts.hardpoints[*hardpoint] = isStale == fault.isFaulty;
    fault.say(
        isStale ? Label::Wrong : Label::Right, middleOfModule(fault, *hardpoint),
        qformat("The {} {} {}", site.name, isStale ? "still has" : "has", moduleText(fault, *hardpoint, *mounted)), {},
        moduleExtent);
    if (!isStale)
        return;
    // The wanted module floats beside the hardpoint, so that neither hides the other.
    const Vec3 aside =
        site.moduleClass == ModuleClass::Arm ? Vec3{site.left ? -0.8F : 0.8F, -2.6F, 0.8F} : axisY * 2.6F;
    const Transform beside = fault.figure.mount(*hardpoint) * Transform{aside};
    fault.figure.addModule(fault.scene, *hardpoint, wanted, beside, withAlpha(fault.scene.theme->accent, 0.8F),
                           Shape::Veil);
    fault.say(Label::Right, beside * (axisZ * 0.8F),
              qformat("It should have {}", moduleText(fault, *hardpoint, wanted)), "The loadout word asks for it",
              moduleExtent);
}

void markSpill(FaultScene& fault)
{
    const auto set = fault.hardpoint();
    const auto index = fault.values.integer(walkerEvents.loadoutSet["index"]);
    const auto before = fault.values.integer(walkerEvents.loadoutSet["before"]);
    const auto after = fault.values.integer(walkerEvents.loadoutSet["after"]);
    if (!fault.isFaulty || !set || !index || !before || !after)
        return;
    for (int other = 0; other < hardpointCount; ++other) {
        if (other == *set || slotOf(*before, other) == slotOf(*after, other))
            continue;
        fault.parts.hardpoints[other] = true;
        fault.say(Label::Wrong, middleOfModule(fault, other), qformat("The {} changed too", hardpoints[other].name),
                  qformat("{} became {}", moduleText(fault, other, slotOf(*before, other)),
                          moduleText(fault, other, slotOf(*after, other))),
                  moduleExtent);
    }
    fault.say(Label::Right, middleOfModule(fault, *set),
              qformat("Only the {} was set, to {}", hardpoints[*set].name, *index),
              qformat("Its {} bits hold 0 to {}", bitsPerHardpoint, slotMask), moduleExtent);
}

void markEarlyScan(FaultScene& fault)
{
    const auto hardpoint = fault.hardpoint();
    if (!fault.isFaulty || !hardpoint)
        return;
    const Vec3 module = middleOfModule(fault, *hardpoint);
    const auto delay = fault.session.header().tuningNumber("loadout.rescan_delay");
    fault.parts.hardpoints[*hardpoint] = true;
    fault.say(Label::Wrong, module,
              qformat("The new module on the {} was scanned at once", hardpoints[*hardpoint].name),
              delay ? qformat("The scan should wait {} s", analysis::formatNumber(*delay)) : "", moduleExtent);
    if (const auto muzzle = fault.values.vector(walkerEvents.weaponsRescanned["muzzle"])) {
        const Vec3 found = fault.figure.stance().root * *muzzle;
        fault.scene.addDashedLine(module, found, 2, fault.scene.theme->error);
        fault.scene.addDot(found, 16, fault.scene.theme->error);
        fault.say(Label::Wrong, found, "The scan put its muzzle here", "Its shots start from this point");
    }
}

void markReplayedSwap(FaultScene& fault)
{
    const auto hardpoint = fault.hardpoint();
    const auto progress = hardpoint ? fault.walker.state.get(fields::loadout::swapProgress[*hardpoint]) : std::nullopt;
    if (!progress || !std::isfinite(*progress))
        return;
    const Vec3 module = middleOfModule(fault, *hardpoint);
    const char* name = hardpoints[*hardpoint].name;
    fault.parts.hardpoints[*hardpoint] = true;
    if (!fault.isFaulty) {
        fault.say(Label::Right, module,
                  *progress > 0 ? qformat("A swap of the {} is at {:.0f} %", name, 100 * *progress)
                                : qformat("No swap runs on the {}", name),
                  {}, moduleExtent);
        return;
    }
    fault.say(Label::Wrong, module, qformat("A swap of the {} shows {:.0f} %", name, 100 * *progress),
              "That swap had already ended", moduleExtent);
}

} // namespace walkerscope::ui
