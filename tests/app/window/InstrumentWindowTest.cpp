// What the mouse does in instruments, over the viewport and as panels.
#include "inspector/walker/WalkerLooks.h"
#include "tests/support/Main.h"
#include "tests/support/MechMod.h"
#include "tests/support/TestWindow.h"

#include <QTest>

namespace walkerscope::test::instrumentWindowTest {

using namespace ui;

namespace {

InstrumentView& enlarge(TestWindow& user, const std::string& instrument)
{
    emit user.session().enlargementWanted(instrument, 0);
    user.settle();
    InstrumentView& view = *user.find<InstrumentView>("enlargedInstrument");
    view.repaint();
    return view;
}

/// Returns the area of the last hotspot that passes.
QRect areaWhere(const InstrumentView& view, const std::function<bool(const Hotspot&)>& passes)
{
    const auto found = std::find_if(view.hotspots().rbegin(), view.hotspots().rend(), passes);
    if (found == view.hotspots().rend())
        throw Error("the instrument has no such area");
    return found->area.toRect();
}

} // namespace

class InstrumentWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aHitIsLitAndGoneTo()
    {
        TestWindow user;
        user.openRun("shield-hits");
        user.goTo(200);
        InstrumentView& shield = enlarge(user, instruments::shield);
        const QRect row = areaWhere(shield, [](const Hotspot& at) { return at.tip.startsWith("950 absorbed"); });
        user.hover(&shield, row.center());
        const Highlight lit = user.session().highlight();
        QCOMPARE(Highlight({lit.part, lit.entity, lit.index}),
                 Highlight({WalkerPart::Beam, user.session().entity(), 120}));
        QVERIFY(lit.point && lit.lineStart);
        const std::size_t litShapes = user.viewport().scenes().front().shapes.size();
        user.session().setHighlight({});
        QCOMPARE_GT(litShapes, user.viewport().scenes().front().shapes.size());
        user.click(&shield, row.center());
        QCOMPARE(user.playhead(), 120);
    }

    void aCurveIsScrubbed()
    {
        TestWindow user;
        user.openRun("double-tap");
        user.goTo(100);
        InstrumentView& jump = enlarge(user, instruments::jump);
        const QRect plot = areaWhere(jump, [](const Hotspot& at) { return at.readout != nullptr; });
        user.click(&jump, plot.center());
        const Tick middle = user.playhead();
        QCOMPARE_GT(middle, 200);
        user.drag(&jump, plot.center(), plot.center() + QPoint(plot.width() / 4, 0));
        const Tick later = user.playhead();
        QCOMPARE_GT(later, middle + 60);
        user.drag(&jump, plot.center(), plot.center() - QPoint(plot.width() / 4, 0));
        QCOMPARE_LE(std::abs(later + user.playhead() - 2 * middle), 2);
    }

    void anEarlierJumpIsLaidOverThisOne()
    {
        TestWindow user;
        user.folder().write("twice.toml", R"(duration = 8
walker = [{name = "atlas"}]
action = [{at = 1, do = "jump", walker = "atlas"}, {at = 4, do = "jump", walker = "atlas"},
          {at = 4.2, do = "jump", walker = "atlas"}])");
        user.openRun("twice.toml");
        user.goTo(400);
        InstrumentView& jump = enlarge(user, instruments::jump);
        const QRect chart(0, 0, jump.width() / 2, jump.height());
        const QImage alone = jump.grab(chart).toImage();
        user.click(&jump,
                   areaWhere(jump, [](const Hotspot& at) { return at.tip.startsWith("Lay the jump"); }).center());
        QVERIFY(jump.grab(chart).toImage() != alone);
        QCOMPARE(user.playhead(), 400);
        user.click(&jump, areaWhere(jump, [](const Hotspot& at) { return at.tip == "Go to this jump"; }).center());
        QCOMPARE_LT(std::abs(user.playhead() - 60), 3);
    }

    void aMovedInstrumentStaysWhereItWasPut()
    {
        TestWindow user;
        user.openRun("mounts-stale");
        const auto loadout = [&user] { return user.tab().viewportArea().card(instruments::loadout); };
        const QRect before = loadout()->geometry();
        user.drag(&user.tab().viewportArea(), before.topLeft() + QPoint(60, 15), before.topLeft() + QPoint(360, 135));
        QCOMPARE(loadout()->geometry(), before.translated(300, 120));

        user.restart();
        user.open("mounts-stale.wrec");
        user.settle();
        QCOMPARE(loadout()->geometry(), before.translated(300, 120));
        loadout()->setPlace({});
        QCOMPARE(loadout()->geometry(), before);
    }

    void aGamesOwnInstrumentIsDockedAndShowsMore()
    {
        const QString heat = "card:walker:Heat";
        TestWindow user;
        writeMechMod(user.folder());
        const auto openMod = [&user] {
            user.drop({"server.log", "c1.log", "profile.toml"});
            user.settle();
            user.goTo(600);
        };
        openMod();
        Card* card = user.tab().viewportArea().card(heat.toStdString());
        QVERIFY(card->isVisible() && !card->text().contains("c1 "));
        emit card->dockingWanted();
        user.settle();
        QVERIFY(!card->isVisible() && user.tab().panels().dock(heat)->isInFront());

        user.restart();
        openMod();
        QVERIFY(user.tab().panels().dock(heat)->isInFront());
        QVERIFY(!user.tab().viewportArea().card(heat.toStdString())->isVisible());
        QCONTAINS(enlarge(user, heat.toStdString()).text(), "c1 84 °C");
    }
};

WALKERSCOPE_WINDOW_TEST(InstrumentWindowTest)

} // namespace walkerscope::test::instrumentWindowTest

#include "InstrumentWindowTest.moc"
