// A game's own kinds, shapes, cards and terrain in the window.
#include "inspector/model/scene/SceneBuilder.h"
#include "inspector/views/timeline/Timeline.h"
#include "tests/support/Main.h"
#include "tests/support/MechMod.h"
#include "tests/support/TestRun.h"
#include "tests/support/TestWindow.h"

#include <QAction>
#include <QSaveFile>
#include <QTest>

namespace walkerscope::test::worldWindowTest {

using namespace ui;

namespace {

constexpr const char* heatCard = "card:walker:Heat";

void openMod(TestWindow& tester, Tick tick)
{
    writeMechMod(tester.folder());
    tester.drop({"server.log", "c1.log", "profile.toml"});
    tester.settle();
    tester.goTo(tick);
}

Scene sceneOf(TestWindow& tester)
{
    return tester.viewport().scenes().front();
}

bool hasLabel(TestWindow& tester, const QString& label)
{
    return std::ranges::count(sceneOf(tester).labels, label, &Label::text) > 0;
}

QStringList shownCards(TestWindow& tester)
{
    ViewportArea& area = tester.tab().viewportArea();
    QStringList names = area.instruments();
    names.removeIf([&](const QString& name) { return !area.card(name.toStdString())->isVisible(); });
    return names;
}

QStringList lanesOf(TestWindow& tester)
{
    QStringList names;
    for (const Lane& lane : tester.tab().timeline().lanes())
        names << lane.name;
    return names;
}

/// Saves the profile as editors do, by replacing the file with a new one.
void saveProfile(TestWindow& tester, const QByteArray& text)
{
    QSaveFile file(tester.folder().path("profile.toml"));
    QVERIFY(file.open(QIODevice::WriteOnly));
    QCOMPARE(file.write(text), text.size());
    QVERIFY(file.commit());
}

} // namespace

class WorldWindowTest : public QObject {
    Q_OBJECT

private slots:
    void itShowsOnlyWhatTheGameHas()
    {
        TestWindow tester;
        openMod(tester, 330);
        QCOMPARE(shownCards(tester), QStringList{heatCard});
        QCOMPARE(tester.rows("sceneList").mid(0, 5), QStringList({"Walkers", "atlas", "brute", "zone", "alpha"}));
        QCOMPARE(tester.rows("sceneList").filter(QRegularExpression("^m\\d")),
                 QStringList({"m4 of atlas", "m5 of atlas"}));
        QCOMPARE(lanesOf(tester).mid(4),
                 QStringList({"atlas", "heat", "heat.state", "venting", "doors", "brute", "alpha", "missile × 10"}));
        QCONTAINS(tester.laneAt("missile × 10", 330), "m5: 0:05.00 to");
        QCOMPARE(tester.cells("heat.state").first(), "hot");
        QVERIFY_THROWS_EXCEPTION(std::exception, tester.cells("fuel"));

        tester.search("scene", "m9");
        tester.clickRow("sceneList", "m9");
        QCOMPARE(tester.playhead(), 540);
        QCOMPARE(tester.cells("fuel").first(), "1.000");
        QCOMPARE(shownCards(tester), QStringList());
    }

    void aFindingBringsItsCardWithTheServersValue()
    {
        TestWindow tester;
        openMod(tester, 0);
        tester.clickRow("findingsList", "desync");
        tester.goTo(840);
        QCONTAINS(tester.card(heatCard), "heat\n84 °C\nserver 30 °C");
        QCONTAINS(tester.card(heatCard), "heat.state\nhot\nserver ok");
        QCONTAINS(tester.card(heatCard), "left 2");
        QCOMPARE(tester.cells("heat"), QStringList({"30.000", "≠84.000"}));
    }

    void aClickOnAShapeSelectsItsEntityAndShowsItsRecord()
    {
        TestWindow tester;
        openMod(tester, 30);
        tester.clickRow("sceneList", "alpha");
        const DebugShape aim = tester.session().shapes(0).at(0);
        tester.click(&tester.viewport(), tester.viewport().pixelOf(lerp(aim.at, aim.to, 0.6F))->toPoint());
        QCOMPARE(tester.session().view().entity, "atlas");
        QCONTAINS(tester.rows("whyList").join('\n'), "Shape: arrow");
        QCONTAINS(tester.rows("whyList").join('\n'), "server.log, line 34");
        QCOMPARE(tester.playhead(), 30);
    }

    void aLayerOfShapesHasASwitchThatBundlesKeep()
    {
        TestWindow tester;
        openMod(tester, 190);
        QVERIFY(hasLabel(tester, "blast"));
        tester.command("layers damage");
        QVERIFY(!hasLabel(tester, "blast"));
        QCOMPARE(sceneOf(tester).shapeTargets.size(), 1);
        QCOMPARE(viewFromJson(toJson(tester.session().view())).hidden, tester.session().view().hidden);
    }

    void ghostsShowWhereAnotherMachineAims()
    {
        TestWindow tester;
        openMod(tester, 30);
        tester.press("2");
        const Scene scene = sceneOf(tester);
        QCOMPARE(std::ranges::count(scene.shapeTargets, 0, &ShapeTarget::machine), 1);
        QCOMPARE(std::ranges::count(scene.shapeTargets, 1, &ShapeTarget::machine), 1);
    }

    void theLayersOfAGameChangeThePicture()
    {
        TestWindow tester;
        openMod(tester, 618);
        for (const Layer& layer : {layers::shapes, layers::trails, layers::eventMarks}) {
            const QImage before = tester.viewport().grab().toImage();
            tester.find<QAction>(layer.name)->trigger();
            QVERIFY2(tester.viewport().grab().toImage() != before, layer.name);
        }
    }

    void editingTheProfileChangesTheOpenWindow()
    {
        TestWindow tester;
        openMod(tester, 330);
        const QByteArray profile = tester.folder().read("profile.toml");
        saveProfile(tester, QByteArray(profile).replace("\"Heat\"", "\"<b>Warmth\"").replace("replicated = true", ""));
        tester.waitUntil("the card is renamed",
                         [&] { return shownCards(tester) == QStringList{"card:walker:<b>Warmth"}; });
        tester.settle();
        QVERIFY(tester.session().verdict().findings.empty());
        QCOMPARE(tester.playhead(), 330);

        saveProfile(tester, "[[card]\n");
        tester.waitUntil("the mistake is told", [&] { return tester.notice().contains("profile.toml:1"); });
        QCOMPARE(shownCards(tester), QStringList{"card:walker:<b>Warmth"});

        saveProfile(tester, profile);
        tester.waitUntil("the card is back", [&] { return shownCards(tester) == QStringList{heatCard}; });
        tester.settle();
        QCOMPARE(tester.session().verdict().findings.size(), 1);
    }

    void withoutAProfileAKindIsAMarkerAndOneCanBeLoaded()
    {
        TestWindow tester;
        writeMechMod(tester.folder());
        tester.drop({"server.log", "c1.log"});
        tester.settle();
        tester.goTo(330);
        QVERIFY(hasLabel(tester, "m5") && shownCards(tester).isEmpty());
        const Scene scene = sceneOf(tester);
        QVERIFY(std::ranges::find(scene.targets, tester.session().recording().findEntity("alpha")->id, &Target::entity)
                    ->radii.x < 3);
        tester.command("load a profile");
        tester.chooseFile("profile.toml");
        tester.settle();
        QCOMPARE(shownCards(tester), QStringList{heatCard});
        QCOMPARE_LT(std::abs(sceneOf(tester).groundUnder({5200, 0, 7600}).y - islandHeight(5200, 7600)), 0.01F);
    }

    void aRocketOfTheSimulationCanBeSelectedAndPlotted()
    {
        TestWindow tester;
        tester.openRun("tour");
        tester.search("scene", "rocket");
        tester.clickRow("sceneList", "rocket-");
        tester.plot("body.position.y");
        const std::string name = tester.session().view().entity;
        QVERIFY(name.starts_with("rocket-") && hasLabel(tester, text(name)));
        QVERIFY(tester.laneAt(text(name + " body.position.y"), tester.playhead() + 2)
                    .contains(QRegularExpression("server: \\d")));
    }

    void printsAreListedOnlyWhenAskedFor()
    {
        TestWindow tester;
        tester.folder().write(
            "server.log", "SCRIPT : @WK2 t=0 m=server w=a kind=cart ev=bumped position=<1, 0, 2>\nSCRIPT : hello\n");
        tester.drop({"server.log"});
        tester.showPanel("Events");
        tester.settle();
        QCOMPARE(tester.rows("eventsList").size(), 1);
        QVERIFY(hasLabel(tester, "bumped"));
        tester.choose("kindFilter", "engine.print");
        QTRY_VERIFY(tester.rows("eventsList").join(' ').contains("hello"));
    }
};

WALKERSCOPE_WINDOW_TEST(WorldWindowTest)

} // namespace walkerscope::test::worldWindowTest

#include "WorldWindowTest.moc"
