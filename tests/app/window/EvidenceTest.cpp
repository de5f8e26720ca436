// What goes into the window and comes out of it: live sources, logs, other runs, bundles and exports.

#include "tests/support/Desk.h"
#include "tests/support/Main.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

namespace walkerscope::test::evidenceTest {

using namespace ui;

namespace {

void saveBundle(Desk& desk, const QString& name)
{
    desk.fill("file", desk.folder().path(name));
    desk.click("submit");
    QCONTAINS(desk.notice(), "Saved");
}

void copyExampleLogs(const Workspace& folder)
{
    for (const QString name : {"server.log", "client.log", "profile.toml"})
        QVERIFY(QFile::copy(WALKERSCOPE_SOURCE_DIR "/packaging/examples/enforce/" + name, folder.path(name)));
}

} // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void aBundleOfALiveRunShowsTheSameValues()
    {
        Desk desk;
        const auto [server, address] = desk.folder().serve({"tour", "--speed", "8"});
        desk.press("Ctrl+T");
        desk.type(address);
        desk.press("Return");
        desk.waitUntil("the beam has hit", [&] { return desk.lastTick() > 1400; });
        desk.press("P");
        desk.waitUntil("it is paused", [&] { return !desk.source().startsWith("Live"); });
        desk.waitUntil("it is checked", [&] { return desk.rows("findingsList").join(' ').contains("collapse-late"); });

        desk.clickTimeline(1300);
        const Tick scrubbed = desk.playhead();
        QVERIFY(std::abs(scrubbed - 1300) < 5);
        desk.press("Right Right Right Right Right Right Left");
        QCOMPARE(desk.playhead(), scrubbed + 5);
        desk.click("machine c1");
        const auto instrumentsOfAll = [&] {
            QStringList texts;
            for (const char* walker : {"brute", "scout", "atlas"}) {
                desk.clickRow("sceneList", walker);
                texts += desk.cards();
            }
            return texts;
        };
        const QStringList live = instrumentsOfAll();
        for (const char* sign : {"17958947", "hit at 90.4 m", "brake", "seed"})
            QCONTAINS(live.join('\n'), sign);

        desk.press("Ctrl+B");
        desk.fill("title", "<i>Late</i> & wrong");
        desk.fill("note", "It fell twice.");
        saveBundle(desk, "bug.zip");

        desk.restart();
        desk.drop({"bug.zip"});
        QCOMPARE(desk.source(), "Bundle bug.zip");
        QCOMPARE(desk.playhead(), scrubbed + 5);
        QCOMPARE(static_cast<Banner*>(desk.find<QFrame>("about"))->text(), "<i>Late</i> & wrong\nIt fell twice.");
        QCOMPARE(instrumentsOfAll(), live);
        QCOMPARE(desk.folder().run({"verify", "bug.zip"}).status, 0);
    }

    void aRunDrivenByHandIsVerifiedAndSaved()
    {
        Desk desk;
        desk.open("sandbox");
        const auto onServer = [&](const char* field) { return desk.cells(field)[0]; };
        desk.press("Q");
        desk.waitUntil("it hops", [&] { return onServer("jump.number") == "1"; });
        desk.showPanel("Live");
        desk.choose("liveTool", "A click fires a beam");
        desk.click(&desk.viewport(), desk.viewport().rect().center());
        desk.waitUntil("the beam hits", [&] { return onServer("shield.hits") == "1"; });
        desk.click("livePause");
        desk.waitUntil("it is paused", [&] { return desk.source().startsWith("Paused"); });

        desk.press("Ctrl+B");
        desk.click("wholeRun");
        saveBundle(desk, "by-hand.zip");
        const Outcome verified = desk.folder().run({"verify", "by-hand.zip"});
        QVERIFY2(verified.status == 0, verified.out + verified.err.toUtf8());

        desk.click("saveScenarioButton");
        desk.chooseFile("by-hand.toml");
        QCONTAINS(desk.folder().read("by-hand.toml"), "beam");
        QCONTAINS(desk.folder().read("by-hand.toml"), "jump");
    }

    void theBundleDialogStartsFromTheFindingAndSparesAFile()
    {
        Desk desk;
        desk.openRun("collapse-late");
        desk.press("F4 Ctrl+B");
        QCOMPARE(desk.find<QLineEdit>("title")->text(), qs(desk.session().focusedFinding()->message));
        QCONTAINS(desk.find<QLabel>("contents")->text(), "findings in those ticks (1)");
        desk.fill("to", "soon");
        QCONTAINS(desk.find<QLabel>("complaint")->text(), "soon");
        desk.click("wholeRun");

        desk.folder().write("old.zip", "precious");
        desk.fill("file", desk.folder().path("old.zip"));
        desk.click("submit");
        QCONTAINS(desk.find<QLabel>("complaint")->text(), "That file exists");
        QCOMPARE(desk.folder().read("old.zip"), "precious");
        desk.click("submit");
        const Document saved = openDocument(desk.folder().path("old.zip").toStdString());
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(saved.bundle->members.at("screenshot.png"))).size(),
                 desk.window().size());
    }

    void pausesWhenAConditionHoldsOrAFindingAppears()
    {
        Desk desk;
        desk.open("sandbox");
        desk.showPanel("Live");
        desk.fill("pauseCondition", "jump.number > 0");
        desk.press("Return Q");
        desk.waitUntil("it is paused", [&] { return desk.source().startsWith("Paused"); });
        QCOMPARE(desk.cells("jump.number"), QStringList({"1", "→0", "→0"}));
        desk.press("Left");
        QCOMPARE(desk.cells("jump.number")[0], "0");

        desk.click("pauseOnFinding", QPoint(8, 8));
        desk.click("livePause");
        desk.waitUntil("it is live", [&] { return desk.source().startsWith("Live"); });
        desk.click("liveJoin");
        desk.waitUntil("it is paused again", [&] { return desk.source().startsWith("Paused"); });
        QCONTAINS(desk.notice(), "Paused at a finding");
        QCOMPARE(desk.session().focusedFinding()->check, "jump-replayed");
        QCOMPARE(desk.playhead(), desk.session().focusedFinding()->tick);
    }

    void restartsUnderOtherRules()
    {
        Desk desk;
        desk.open("jump-kind");
        desk.waitUntil("it is found", [&] { return !desk.session().verdict().findings.empty(); });
        const Path first = desk.session().source().file;
        desk.press("Ctrl+Shift+R");
        desk.choose("rules", "hardened");
        desk.click("submit");
        desk.waitUntil("the new run is past the jump",
                       [&] { return desk.session().source().file != first && desk.lastTick() > 200; });
        desk.settle();
        QVERIFY(desk.session().isJudged() && desk.session().verdict().findings.empty());
    }

    void runAgainShowsTheFirstDifference()
    {
        Desk desk;
        desk.openRun("jump-kind");
        desk.press("F4");
        const Tick wrong = desk.playhead();
        desk.press("Home Ctrl+R");
        desk.fill("otherKeys", "network.latency = 5");
        desk.click("submit");
        QCONTAINS(desk.find<QLabel>("complaint")->text(), "latency_ms");
        desk.fill("otherKeys", "");
        desk.choose("rules", "hardened");
        desk.click("submit");
        QCONTAINS(desk.notice(), "rules=hardened");
        QCONTAINS(desk.notice(), "It has no findings.");

        desk.click(desk.window().stage().notice().findChild<QWidget*>("offer"));
        QCOMPARE(desk.playhead(), desk.session().otherRun().firstDifference->tick);
        QVERIFY(desk.playhead() > 0 && desk.playhead() <= wrong + 1);
        QCOMPARE(desk.session().view().plots.size(), 1);
    }

    void savingTheScenarioRunsItAgain()
    {
        Desk desk;
        const QByteArray scenario = R"(duration = 2
walker = [{name = "atlas"}]
action = [{at = 0.5, do = "jump", walker = "atlas"}])";
        desk.folder().write("hop.toml", scenario);
        desk.open("hop.toml");
        desk.waitUntil("it has ended", [&] { return desk.source().startsWith("Ended"); });
        desk.goTo(40);
        desk.press("I T");
        const ViewState view = desk.session().view();

        desk.folder().write("hop.toml", "duraton = 2");
        desk.waitUntil("it complains", [&] { return desk.notice().contains("hop.toml:1"); });
        // As editors save: by putting another file in its place.
        desk.folder().write("new", QByteArray(scenario).replace("0.5", "1"));
        std::filesystem::rename(desk.folder().path("new").toStdString(), desk.folder().path("hop.toml").toStdString());
        desk.waitUntil("it ran again", [&] { return desk.session().otherRun().recording != nullptr; });
        QCOMPARE(desk.session().view(), view);
        QCOMPARE(desk.session().otherRun().firstDifference->tick, 30);
        QCOMPARE(desk.cells("jump.number"), QStringList{"0"});
    }

    void droppedLogsAreInspectedAndFollowed()
    {
        Desk desk;
        copyExampleLogs(desk.folder());
        desk.drop({"server.log", "client.log", "profile.toml"});
        desk.clickRow("findingsList", "jump-kind");
        QCONTAINS(desk.rows("whyList").join('\n'), "client.log, line 3");
        QCOMPARE(desk.cells("shield.points"), QStringList({"–", "–"}));
        QVERIFY(!desk.window().stage().card(Instrument::Collapse).isVisible());

        desk.click(desk.window().stage().notice().findChild<QWidget*>("offer"));
        desk.waitUntil("it follows", [&] { return desk.session().isGrowing() && desk.lastTick() > 0; });

        QFile log(desk.folder().path("server.log"));
        QVERIFY(log.open(QIODevice::Append));
        log.write("@WK1 t=54000 m=server w=atlas jump.fuel=12\n");
        log.close();
        desk.waitUntil("the line shows", [&] { return desk.cells("jump.fuel")[0] == "12"; });
    }

    void theLastLinesOfAGameThatWasQuitAreJudged()
    {
        Desk desk;
        copyExampleLogs(desk.folder());
        desk.folder().write("server.log",
                            desk.folder().read("server.log") +
                                "@WK1 t=54000 w=atlas ev=loadout.set hardpoint=0 index=33 before=0 after=33\n");
        desk.drop({"server.log", "client.log", "profile.toml"});
        desk.click(desk.window().stage().notice().findChild<QWidget*>("offer"));
        desk.waitUntil("it is stale", [&] { return desk.source().startsWith("Stale"); });
        desk.waitUntil("the last line is judged",
                       [&] { return desk.rows("findingsList").join(' ').contains("also changed"); });
        QVERIFY(desk.session().isGrowing());
    }

    void theFileMenuExportsTheRange()
    {
        Desk desk;
        desk.openRun("double-tap");
        desk.goTo(100);
        desk.press("I");
        desk.goTo(111);
        desk.press("O");

        desk.command("export values csv");
        desk.chooseFile("range");
        QVERIFY(desk.folder().read("range.csv").size() > 1000);
        QCOMPARE(
            desk.folder().read("range.csv"),
            desk.folder().run({"export", "double-tap.wrec", "--format", "csv", "--from", "100", "--to", "111"}).out);

        desk.command("export video");
        desk.chooseFile("range.mp4");
        desk.waitUntil("it is rendered", [&] { return desk.notice().contains("range.mp4"); });
        QCOMPARE(desk.folder().read("range.mp4").mid(4, 4), "ftyp");
    }
};

WALKERSCOPE_WINDOW_TEST(EvidenceTest)

} // namespace walkerscope::test::evidenceTest

#include "EvidenceTest.moc"
