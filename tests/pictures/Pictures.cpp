// Makes the pictures of the README and the guide, by using the window as the guide says.

#include "inspector/walker/WalkerKind.h"
#include "tests/support/Desk.h"

#include <QDir>

#include <iostream>

using namespace walkerscope;
using namespace walkerscope::test;
using namespace walkerscope::ui;

namespace {

constexpr QSize guideSize{1440, 860};

struct Picture {
    const char* name;
    void (*prepare)(Desk&);
    QSize size = guideSize;
};

void pin(Desk& desk, Instrument instrument, const char* walker)
{
    desk.session().edit(Session::Picture, [&](ViewState& view) { view.pinned[instrument] = walker; });
}

const Picture pictures[] = {
    {"tour",
     [](Desk& desk) {
         desk.openRun("tour");
         desk.goTo(1293);
         pin(desk, Instrument::Jump, "scout");
         pin(desk, Instrument::Collapse, "brute");
         desk.press("Ctrl+Left");
         desk.goTo(1293);
     },
     MainWindow::usualSize},
    {"jump",
     [](Desk& desk) {
         desk.openRun("double-tap");
         desk.click("machine c1");
         desk.press("Ctrl+F");
         desk.type("jump.phase == brake and body.owner == true and body.velocity.y > -7");
         desk.press("Return");
         desk.click("findClose");
         desk.command("plot body.height");
         desk.command("plot body.velocity.y");
     }},
    {"values",
     [](Desk& desk) {
         desk.openRun("jump-kind");
         desk.clickRow("findingsList", "jump-kind");
         desk.press("Left");
         desk.plot("jump.fuel");
     }},
    {"swap",
     [](Desk& desk) {
         desk.openRun("tour");
         desk.goTo(330);
     }},
    {"shield",
     [](Desk& desk) {
         desk.openRun("shield-hits");
         desk.goTo(124);
         const QPoint middle = desk.viewport().rect().center();
         desk.drag(&desk.viewport(), middle, middle + QPoint(150, 10));
     }},
    {"collapse",
     [](Desk& desk) {
         desk.openRun("collapse-side");
         desk.clickRow("findingsList", "collapse-side");
         desk.press("Shift+Right Shift+Right Shift+Right");
     }},
    {"explosion",
     [](Desk& desk) {
         desk.openRun("explosion-unseen", {"pitfalls=[]"});
         desk.command("theme light");
         desk.showPanel("Events");
         desk.search("events", "detonated");
         desk.clickRow("eventsList", "etonated");
         desk.click("machine c1");
         desk.goTo(desk.playhead() + 18);
     }},
    {"live",
     [](Desk& desk) {
         desk.open("sandbox");
         desk.showPanel("Live");
         desk.fill("pauseCondition", "body.height > 9");
         desk.press("Return");
         // Two presses within one snapshot would play as the jet alone, which stays lower.
         desk.type("q");
         QTest::qWait(150);
         desk.type("q");
         desk.waitUntil("it is paused", [&] { return desk.source().startsWith("Paused"); });
     }},
    {"again",
     [](Desk& desk) {
         desk.openRun("jump-kind");
         desk.click("machine c1");
         desk.press("Ctrl+R");
         desk.choose("rules", "hardened");
         desk.click("submit");
         desk.command("plot body.height");
         desk.goTo(172);
         desk.wheel(&desk.viewport(), desk.viewport().rect().center(), -3);
     }},
};

} // namespace

int main(int argc, char** argv)
try {
    if (argc < 2)
        throw Error("usage: Pictures FOLDER [NAME]");
    registerKind(walkerKind());
    const auto application = startApplication();
    QDir().mkpath(argv[1]);
    for (const auto& [name, prepare, size] : pictures) {
        if (argc > 2 && std::string_view(argv[2]) != name)
            continue;
        Desk desk(size);
        prepare(desk);
        desk.settle();
        writeFileWhole(Path(argv[1]) / (name + std::string(".png")), pngOf(desk.window().picture()));
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
