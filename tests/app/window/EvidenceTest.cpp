// The window's inputs and outputs: live sources, logs, other runs, bundles and exports.

#include "app/window/layout/Layouts.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QClipboard>
#include <QComboBox>
#include <QDesktopServices>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QThread>

namespace walkerscope::test::evidenceTest {

using namespace ui;

namespace {

void saveBundle(TestWindow& tester, const QString& name)
{
    tester.fill("file", tester.folder().path(name));
    tester.click("submit");
    QCONTAINS(tester.notice(), "Saved");
}

void copyExampleLogs(const TestFolder& folder)
{
    for (const QString name : {"server.log", "client.log", "profile.toml"})
        QVERIFY(QFile::copy(WALKERSCOPE_SOURCE_DIR "/packaging/examples/enforce/" + name, folder.path(name)));
}

} // namespace

/// Takes the files that would be opened on the desktop.
class UrlCatcher : public QObject {
    Q_OBJECT

public:
    UrlCatcher() { QDesktopServices::setUrlHandler("file", this, "take"); }
    ~UrlCatcher() override { QDesktopServices::unsetUrlHandler("file"); }

    QStringList files;

public slots:
    void take(const QUrl& url) { files << url.toLocalFile(); }
};

class EvidenceTest : public QObject {
    Q_OBJECT

private slots:
    void aBundleOfALiveRunShowsTheSameValues()
    {
        TestWindow tester;
        const auto [server, address] = tester.folder().serve({"tour", "--speed", "8"});
        tester.press("Ctrl+T");
        tester.type(address);
        tester.press("Return");
        tester.waitUntil("the beam has hit", [&] { return tester.lastTick() > 1400; });
        tester.press("P");
        tester.waitUntil("it is paused", [&] { return !tester.source().startsWith("Live"); });
        tester.waitUntil("it is checked",
                         [&] { return tester.rows("findingsList").join(' ').contains("collapse-late"); });

        tester.clickTimeline(1300);
        const Tick scrubbed = tester.playhead();
        QCOMPARE_LT(std::abs(scrubbed - 1300), 5);
        tester.press("Right Right Right Right Right Right Left");
        QCOMPARE(tester.playhead(), scrubbed + 5);
        tester.click("machine c1");
        const auto instrumentsOfAll = [&] {
            QStringList texts;
            tester.tab().layouts().reveal("scene");
            for (const char* walker : {"brute", "scout", "atlas"}) {
                tester.clickRow("sceneList", walker);
                texts += tester.cards();
            }
            return texts;
        };
        const QStringList live = instrumentsOfAll();
        for (const char* sign : {"17958947", "hit at 90.4 m", "brake", "seed"})
            QCONTAINS(live.join('\n'), sign);

        tester.press("Ctrl+B");
        tester.fill("title", "<i>Late</i> & wrong");
        tester.fill("note", "It fell twice.");
        saveBundle(tester, "bug.zip");

        tester.restart();
        tester.drop({"bug.zip"});
        QCOMPARE(tester.source(), "Bug report bug.zip");
        QCOMPARE(tester.playhead(), scrubbed + 5);
        QCOMPARE(tester.find<QLabel>("reportTitle")->text(), "<i>Late</i> & wrong");
        QCOMPARE(tester.find<QLabel>("reportNote")->text(), "It fell twice.");
        QCOMPARE(instrumentsOfAll(), live);
        QCOMPARE(tester.folder().run({"verify", "bug.zip"}).status, 0);
    }

    void aSavedReportCanBeOpenedShownAndCopied()
    {
        TestWindow tester;
        tester.openRun("collapse-late");
        tester.press("Ctrl+B");
        tester.click("wholeRun");
        saveBundle(tester, "late.zip");
        const Bundle bundle = unzipped(tester.folder().read("late.zip"));
        const auto* dialog = tester.window().findChild<QDialog*>("savedReportDialog");
        QVERIFY(dialog && dialog->isVisible());

        UrlCatcher catcher;
        tester.click(dialog->findChild<QWidget*>("openReport"));
        tester.click(dialog->findChild<QWidget*>("showInFolder"));
        tester.click(dialog->findChild<QWidget*>("copyMarkdown"));
        QCOMPARE(catcher.files.size(), 2);
        const Bytes page = readFile(catcher.files[0].toStdString(), mostPageBytes);
        QVERIFY(page == bundle.members.at(members::htmlReport));
        QCONTAINS(replayDataIn(QByteArray::fromStdString(page)), "\"ticks\":[0,1,2,");
        QCOMPARE(QDir(catcher.files[1]), QDir(tester.folder().path("")));
        QCOMPARE(QGuiApplication::clipboard()->text(), text(bundle.members.at(members::report)));
        QCONTAINS(QGuiApplication::clipboard()->text(), "walkerscope verify late.zip");
    }

    void aRunDrivenByHandIsVerifiedAndSaved()
    {
        TestWindow tester;
        tester.open("sandbox");
        const auto onServer = [&](const char* field) { return tester.cells(field)[0]; };
        tester.press("Q");
        tester.waitUntil("it hops", [&] { return onServer("jump.number") == "1"; });
        tester.showPanel("Live");
        tester.choose("liveTool", "A click fires a beam");
        tester.click(&tester.viewport(), tester.viewport().rect().center());
        tester.waitUntil("the beam hits", [&] { return onServer("shield.hits") == "1"; });
        tester.click("livePause");
        tester.waitUntil("it is paused", [&] { return tester.source().startsWith("Simulation paused"); });

        tester.press("Ctrl+B");
        tester.click("wholeRun");
        saveBundle(tester, "by-hand.zip");
        const Outcome verified = tester.folder().run({"verify", "by-hand.zip"});
        QVERIFY2(verified.status == 0, verified.out + verified.err.toUtf8());

        tester.click("saveScenarioButton");
        tester.chooseFile("by-hand.toml");
        QCONTAINS(tester.folder().read("by-hand.toml"), "beam");
        QCONTAINS(tester.folder().read("by-hand.toml"), "jump");
    }

    /// On a slow computer, the next check of a live run begins as soon as the last has ended.
    void aLiveRunSettlesThoughItIsNeverIdle()
    {
        TestWindow tester;
        tester.open("sandbox");
        const QDeadlineTimer end(60'000);
        std::function<void()> again;
        Worker keepingUp(tester.session().activity());
        again = [&] {
            if (!end.hasExpired())
                keepingUp.start({}, [&](const Progress&) {
                    QThread::msleep(10);
                    return again;
                });
        };
        again();
        tester.settle();
        QVERIFY(keepingUp.isBusy());
    }

    void theBundleDialogStartsFromTheFindingAndSparesAFile()
    {
        TestWindow tester;
        tester.openRun("collapse-late");
        tester.press("F4 Ctrl+B");
        QCOMPARE(tester.find<QLineEdit>("title")->text(), qs(tester.session().focusedFinding()->message));
        QCONTAINS(tester.find<QLabel>("contents")->text(), "findings in those ticks (1)");
        tester.fill("to", "soon");
        QCONTAINS(tester.find<QLabel>("complaint")->text(), "soon");
        tester.click("wholeRun");

        tester.folder().write("old.zip", "precious");
        tester.fill("file", tester.folder().path("old.zip"));
        tester.click("submit");
        QCONTAINS(tester.find<QLabel>("complaint")->text(), "That file exists");
        QCOMPARE(tester.folder().read("old.zip"), "precious");
        tester.click("submit");
        const Document saved = openDocument(tester.folder().path("old.zip").toStdString());
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(saved.bundle->members.at("screenshot.png"))).size(),
                 tester.tab().size());
    }

    void pausesWhenAConditionHoldsOrAFindingAppears()
    {
        TestWindow tester;
        tester.open("sandbox");
        tester.showPanel("Live");
        tester.fill("pauseCondition", "jump.number > 0");
        tester.press("Return Q");
        tester.waitUntil("it is paused", [&] { return tester.source().startsWith("Simulation paused"); });
        QCOMPARE(tester.cells("jump.number"), QStringList({"1", "→0", "→0"}));
        tester.press("Left");
        QCOMPARE(tester.cells("jump.number")[0], "0");

        tester.click("pauseOnFinding", QPoint(8, 8));
        tester.click("livePause");
        tester.waitUntil("it is live", [&] { return tester.source().startsWith("Live"); });
        tester.click("liveJoin");
        tester.waitUntil("it is paused again", [&] { return tester.source().startsWith("Simulation paused"); });
        QCONTAINS(tester.notice(), "Paused at a finding");
        QCOMPARE(tester.session().focusedFinding()->check, "jump-replayed");
        QCOMPARE(tester.playhead(), tester.session().focusedFinding()->tick);
    }

    void restartsUnderOtherRules()
    {
        TestWindow tester;
        tester.open("jump-kind");
        tester.waitUntil("it is found", [&] { return !tester.session().verdict().findings.empty(); });
        const Path first = tester.session().source().file;
        tester.press("Ctrl+Shift+R");
        tester.choose("rules", "hardened");
        tester.click("submit");
        tester.waitUntil("the new run is past the jump",
                         [&] { return tester.session().source().file != first && tester.lastTick() > 200; });
        tester.settle();
        QVERIFY(tester.session().isJudged() && tester.session().verdict().findings.empty());
    }

    void runAgainShowsTheFirstDifference()
    {
        TestWindow tester;
        tester.openRun("jump-kind");
        tester.press("F4");
        const Tick wrong = tester.playhead();
        tester.press("Home Ctrl+R");
        tester.fill("otherKeys", "network.latency = 5");
        tester.click("submit");
        QCONTAINS(tester.find<QLabel>("complaint")->text(), "latency_ms");
        tester.fill("otherKeys", "");
        tester.choose("rules", "hardened");
        tester.click("submit");
        QCONTAINS(tester.comparison(), "rules=hardened");
        QCONTAINS(tester.comparison(), "The other run has no findings.");

        tester.click("firstDifferenceButton");
        QCOMPARE(tester.playhead(), tester.session().otherRun().firstDifference->tick);
        QCOMPARE_GT(tester.playhead(), 0);
        QCOMPARE_LE(tester.playhead(), wrong + 1);
        QCOMPARE(tester.session().view().plots.size(), 1);
    }

    void savingTheScenarioRunsItAgain()
    {
        TestWindow tester;
        const QByteArray scenario = R"(duration = 2
walker = [{name = "atlas"}]
action = [{at = 0.5, do = "jump", walker = "atlas"}])";
        tester.folder().write("hop.toml", scenario);
        tester.open("hop.toml");
        tester.waitUntil("it has ended", [&] { return tester.source().startsWith("Ended"); });
        tester.goTo(40);
        tester.press("I T");
        const ViewState view = tester.session().view();

        tester.folder().write("hop.toml", "duraton = 2");
        tester.waitUntil("it complains", [&] { return tester.notice().contains("hop.toml:1"); });
        // Save as editors do, by replacing the file with a new one.
        tester.folder().write("new", QByteArray(scenario).replace("0.5", "1"));
        std::filesystem::rename(tester.folder().path("new").toStdString(),
                                tester.folder().path("hop.toml").toStdString());
        tester.waitUntil("it ran again", [&] { return tester.session().otherRun().recording != nullptr; });
        QCOMPARE(tester.session().view(), view);
        QCOMPARE(tester.session().otherRun().firstDifference->tick, 30);
        QCOMPARE(tester.cells("jump.number").first(), "0");
    }

    void droppedLogsAreInspectedAndFollowed()
    {
        TestWindow tester;
        copyExampleLogs(tester.folder());
        tester.drop({"server.log", "client.log", "profile.toml"});
        tester.clickRow("findingsList", "jump-kind");
        QCONTAINS(tester.rows("whyList").join('\n'), "client.log, line 3");
        QVERIFY_THROWS_EXCEPTION(Error, tester.cells("shield.points"));
        QVERIFY(!tester.tab().viewportArea().card(instruments::collapse)->isVisible());

        tester.click(tester.tab().notice().findChild<QWidget*>("offer"));
        tester.waitUntil("it follows", [&] { return tester.session().isGrowing() && tester.lastTick() > 0; });

        QFile log(tester.folder().path("server.log"));
        QVERIFY(log.open(QIODevice::Append));
        log.write("@WK1 t=54000 m=server w=atlas jump.fuel=12\n");
        log.close();
        tester.waitUntil("the line shows", [&] { return tester.cells("jump.fuel")[0] == "12.00"; });
    }

    void theLastLinesOfAGameThatWasQuitAreJudged()
    {
        TestWindow tester;
        copyExampleLogs(tester.folder());
        tester.folder().write("server.log",
                              tester.folder().read("server.log") +
                                  "@WK1 t=54000 w=atlas ev=loadout.set hardpoint=0 index=33 before=0 after=33\n");
        tester.drop({"server.log", "client.log", "profile.toml"});
        tester.click(tester.tab().notice().findChild<QWidget*>("offer"));
        tester.waitUntil("it is stale", [&] { return tester.source().startsWith("Stale"); });
        tester.waitUntil("the last line is judged",
                         [&] { return tester.rows("findingsList").join(' ').contains("also changed"); });
        QVERIFY(tester.session().isGrowing());
    }

    void theFileMenuExportsTheRange()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.goTo(100);
        tester.press("I");
        tester.goTo(111);
        tester.press("O");

        tester.command("export values csv");
        tester.chooseFile("range");
        QVERIFY(tester.folder().read("range.csv").size() > 1000);
        QCOMPARE(
            tester.folder().read("range.csv"),
            tester.folder().run({"export", "double-tap.wrec", "--format", "csv", "--from", "100", "--to", "111"}).out);

        SKIP_WITHOUT_FFMPEG();
        tester.command("export video");
        tester.chooseFile("range.mp4");
        tester.waitUntil("it is rendered", [&] { return tester.notice().contains("range.mp4"); });
        QCOMPARE(tester.folder().read("range.mp4").mid(4, 4), "ftyp");
    }
};

WALKERSCOPE_WINDOW_TEST(EvidenceTest)

} // namespace walkerscope::test::evidenceTest

#include "EvidenceTest.moc"
