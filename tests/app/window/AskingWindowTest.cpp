// The questions of docs/guide.md, answered in the window with mouse and keys.

#include "app/window/dialogs/SweepDialog.h"
#include "inspector/model/Expressions.h"
#include "inspector/views/panels/NetworkPanel.h"
#include "inspector/views/viewport/Labels.h"
#include "tests/support/MechMod.h"
#include "tests/support/TestWindow.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QDockWidget>
#include <QLabel>
#include <QSlider>
#include <QTest>

namespace walkerscope::test::askingWindowTest {

using namespace ui;

namespace {

constexpr const char* offset = "distance(body.position, body.position on owner)";

void openRubberBand(TestWindow& tester)
{
    QFile::copy(WALKERSCOPE_SOURCE_DIR "/tests/inspector/analysis/cases/rubber-band.toml",
                tester.folder().path("band.toml"));
    tester.openRun("band.toml");
}

void ask(TestWindow& tester, const QString& expression)
{
    tester.press("Ctrl+F");
    tester.type(expression);
    tester.press("Return");
    tester.settle();
}

Lane laneOfPlot(TestWindow& tester, int place)
{
    const std::vector<Lane>& lanes = tester.tab().timeline().lanes();
    return lanes.at(std::ranges::find(lanes, place, &Lane::plot) - lanes.begin());
}

QPoint labelOfPlot(TestWindow& tester, int place)
{
    return {80, tester.tab().timeline().rectOf(laneOfPlot(tester, place)).top() + 12};
}

} // namespace

class AskingWindowTest : public QObject {
    Q_OBJECT

private slots:
    void howFarWasACopyAtWorst()
    {
        TestWindow tester;
        openRubberBand(tester);
        ask(tester, offset);
        const QJsonValue wanted =
            tester.folder()
                .run({"stats", "band.toml.wrec", offset, "--machine", "server", "--walker", "atlas", "--json"})
                .json()["series"][0];
        QCONTAINS(tester.laneAt(QString("atlas ") + offset, 100),
                  QString("server: max %1 m at ").arg(wanted["max"].toDouble(), 0, 'g', 4) +
                      tester.session().timeOf(wanted["maxTick"].toInt()));

        tester.goTo(60);
        tester.press("I");
        tester.goTo(180);
        tester.press("O");
        ask(tester, "time * 2 + jump.number");
        QCONTAINS(tester.laneAt("atlas time * 2 + jump.number", 120), "change +4 · min 2 · max 6 at 0:03.00 · mean 4");
    }

    void whyDidItStandStillAndLeap()
    {
        TestWindow tester;
        openRubberBand(tester);
        tester.clickRow("findingsList", "from victim were lost");
        QCONTAINS(tester.rows("whyList").join('\n'), "body.updateAge on server");
        tester.press("Ctrl+N");
        const auto arrows = tester.find<NetworkPanel>("networkChart")->arrows();
        QCOMPARE_GT(std::ranges::count(arrows, "1 body update lost", &NetworkPanel::Arrow::title), 10);
    }

    void anArrowSelectsItsEvent()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        ask(tester, "event(\"jump.accepted\")");
        tester.showPanel("Network");
        auto* chart = tester.find<NetworkPanel>("networkChart");
        const auto arrows = chart->arrows();
        const auto request = std::ranges::find(arrows, "jump request", &NetworkPanel::Arrow::title);
        QVERIFY(request != arrows.end());
        QCOMPARE(request->transfer.to, 0);
        tester.click(chart, request->line.center().toPoint());
        QCOMPARE(tester.session().focusedEvent().value().kind, "request.received");
    }

    void wasAMissileLaunchedWhileHot()
    {
        TestWindow tester;
        writeMechMod(tester.folder());
        tester.folder().write("profile.toml",
                              tester.folder().read("profile.toml") +
                                  "\n[[card]]\ntitle = 'Sums'\nrows = ['launched=count(\"missile.launched\")']\n");
        tester.drop({"server.log", "c1.log", "profile.toml"});
        tester.settle();
        ask(tester, "event(\"missile.launched\") and heat.state == shutdown");
        QCOMPARE(tester.find<QLabel>("findResult")->text(), "No matches.");
        ask(tester, "event(\"missile.launched\") and heat.state == hot");
        QCONTAINS(tester.find<QLabel>("findResult")->text(), "atlas on server, ticks 360 to 360");
        QCONTAINS(tester.card("card::Sums"), "launched\n6");
    }

    void aSearchIsKeptAsACheck()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.folder().write("checks.toml", "# Mine\r\n[[expect]]\r\nname = 'old'\r\nnever = 'jump.fuel < 0'");
        for (const auto& [name, within] : {std::pair("patient", "1"), {"hasty \"'", "0"}}) {
            ask(tester, "event(\"jump.accepted\") on server");
            tester.click("findKeep");
            tester.choose("checkMode", "must be followed by…");
            tester.fill("checkThen", "event(\"jump.played\")");
            tester.fill("checkWithin", within);
            tester.fill("checkName", name);
            tester.click("submit");
            tester.settle();
        }
        QCOMPARE_GT(tester.session().verdict().judged.at("patient"), 0);
        const auto& findings = tester.session().verdict().findings;
        QVERIFY(!findings.empty() &&
                std::ranges::count(findings, "hasty \"'", &analysis::Finding::check) == std::ssize(findings));
        const QJsonObject elsewhere =
            tester.folder().run({"check", "double-tap.wrec", "--expect", "checks.toml", "--json"}).json();
        QCOMPARE(elsewhere["findings"].toArray().size(), findings.size());
        QCOMPARE_GT(elsewhere["judged"]["old"].toInt(), 0);
        QVERIFY(tester.folder().read("checks.toml").startsWith("# Mine"));
    }

    void aSweepsPointOpensItsRun()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.command("sweep a value");
        auto* dialog = tester.window().findChild<QDialog*>("sweepDialog");
        auto& sweep = static_cast<SweepDialog&>(*dialog);
        dialog->findChild<QComboBox*>("sweepKey")->setCurrentText("tuning.jump.jet_up");
        dialog->findChild<QLineEdit*>("sweepValues")->setText("12,20");
        tester.click(dialog->findChild<QWidget*>("sweepStart"));
        tester.waitUntil("it has swept", [&] { return sweep.chart().pointOf(1).has_value(); });
        QCOMPARE_LT(sweep.chart().pointOf(1)->y(), sweep.chart().pointOf(0)->y());
        tester.click(&sweep.chart(), sweep.chart().pointOf(1)->toPoint());
        tester.settle();
        QCOMPARE(tester.session().header().tuningNumber("jump.jet_up"), 20);
    }

    void aSliderRunsItAgainAsItMoves()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.press("Ctrl+R");
        auto* tuning = tester.find<QComboBox>("tuning");
        tester.choose("tuning", tuning->itemText(tuning->findText("jump.jet_up", Qt::MatchStartsWith)));
        tester.find<QSlider>("tuning.jump.jet_upSlider")->setValue(140);
        tester.waitUntil("it has run again", [&] { return tester.session().otherRun().recording != nullptr; });
        QVERIFY2(tester.comparison().contains(QRegularExpression("apex [\\d.]+ → [\\d.]+ m")),
                 qPrintable(tester.comparison()));
        tester.press("Escape");
        tester.waitUntil("it is taken back", [&] { return !tester.session().otherRun().recording; });
    }

    void twoRecordingsAreAlignedOnAnEvent()
    {
        TestWindow tester;
        for (const auto& [name, at] : {std::pair("late.toml", 3), {"early.toml", 1}}) {
            tester.folder().write(name, QString("duration = 9\nwalker = [{name = 'a', loadout = [3, 1, 2, 4, "
                                                "17]}]\naction = [{at = %1, do = 'jump', walker = 'a'}]")
                                            .arg(at)
                                            .toUtf8());
            tester.openRun(name);
        }
        tester.command("compare with a recording");
        tester.chooseFile("late.toml.wrec");
        tester.settle();
        tester.goTo(130);
        QCOMPARE(tester.cells("jump.number"), QStringList({"1", "0"}));
        tester.command("align the two");
        tester.choose("alignOn", "the first jump.accepted");
        tester.click("submit");
        tester.settle();
        QCOMPARE(tester.session().otherRun().shift, 120);
        QCOMPARE(tester.cells("jump.number"), QStringList({"1", "="}));
        QCONTAINS(tester.card(instruments::jump), "other run: apex");
    }

    void plotsAreSharedResizedEnlargedAndComeBack()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        ask(tester, "body.height");
        ask(tester, "length(body.velocity)");
        Timeline& timeline = tester.tab().timeline();
        tester.drag(&timeline, labelOfPlot(tester, 1), labelOfPlot(tester, 0));
        QCOMPARE(laneOfPlot(tester, 0).numbers.size(), 2);
        const QPoint edge(80, timeline.rectOf(laneOfPlot(tester, 0)).bottom());
        tester.drag(&timeline, edge, edge + QPoint(0, 20));
        QCOMPARE(laneOfPlot(tester, 0).height, 84);

        QTest::mouseDClick(&timeline, Qt::LeftButton, {}, labelOfPlot(tester, 0));
        QCOMPARE_GT(tester.find<Timeline>("enlargedTimeline")->lanes().at(0).height, tester.window().height() * 3 / 4);
        tester.press("Escape");
        tester.waitUntil("it is small again", [&] { return !tester.window().findChild<QWidget*>("enlargement"); });

        tester.press("T");
        const ViewState view = tester.session().view();
        tester.command("save this layout");
        tester.type("flight");
        tester.press("Return");
        tester.restart();
        tester.openRun("jump-kind");
        QVERIFY(tester.session().view().plots.empty());
        tester.command("layouts flight");
        QCOMPARE(laneOfPlot(tester, 0).numbers.size(), 2);
        tester.open("double-tap.wrec");
        QVERIFY(tester.session().view().plots == view.plots && tester.session().view().camera == view.camera);
    }

    void aLongExpressionIsWorkedOutInTheBackground()
    {
        TestWindow tester;
        tester.folder().write("long.toml", "duration = 200\nwalker = [{name = 'a', loadout = [3, 1, 2, 4, "
                                           "17]}]\naction = [{at = 1, do = 'jump', walker = 'a'}]");
        tester.openRun("long.toml");
        Expressions& expressions = tester.session().expressions();
        const Expressions::Question question{"round(since(event(\"jump.pressed\")))", {0, 1}};
        QVERIFY(expressions.stretches(question, Expressions::Use::Plot, {0, 6000}, 16).empty());
        QVERIFY(expressions.stretches(question, Expressions::Use::Plot, {0, 12'000}, 16).empty() &&
                expressions.isBusy());
        QCOMPARE(expressions.textAt(question, 12'000), "–");
        tester.settle();
        QCOMPARE(expressions.stretches(question, Expressions::Use::Plot, {0, 12'000}, 16).back().ticks.last, 12'000);
        QCOMPARE(expressions.textAt(question, 6060), "100 s");
        QVERIFY(!expressions.isBusy());
    }

    void namesAreCompleted()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.press("Ctrl+F");
        auto* edit = tester.find<QLineEdit>("findEdit");
        tester.type("1 + body.hei");
        QAbstractItemView* list = edit->findChild<QCompleter*>()->popup();
        QVERIFY(list->isVisible());
        QTest::keyClick(list, Qt::Key_Tab);
        QCOMPARE(edit->text(), "1 + body.height");
    }

    void twoClicksMeasure()
    {
        TestWindow tester;
        tester.folder().write("two.toml",
                              "duration = 1\nwalker = [{name = 'a'}, {name = 'b', position = [30, 0, 40]}]");
        tester.openRun("two.toml");
        tester.press("H Shift+F U");
        for (const Vec3 point : {Vec3{0, 5, 0}, Vec3{30, 5, 40}})
            tester.click(&tester.viewport(), tester.viewport().pixelOf(point)->toPoint());
        QCOMPARE(tester.viewport().measurement(), "50 m");
    }

    void aGhostOutOfThePictureGetsAPointer()
    {
        TestWindow tester;
        tester.folder().write("far.toml",
                              "duration = 2\nclient = [{name = 'c1', latency_ms = 400}]\nwalker = [{name = 'a'}]\n"
                              "action = [{at = 1, do = 'teleport', walker = 'a', position = [300, 0, 0]}]");
        tester.openRun("far.toml");
        tester.goTo(65);
        tester.press("2");
        const Scene scene = tester.viewport().scenes().front();
        const std::vector<PlacedLabel> labels = placeLabels(scene, {});
        const auto pointer =
            std::ranges::find_if(labels, [](const PlacedLabel& label) { return label.pointing.has_value(); });
        QVERIFY(pointer != labels.end());
        QCONTAINS(pointer->label->text, "300 m off");
    }

    void logsThatAreFollowedPauseAndBookmark()
    {
        TestWindow tester;
        tester.folder().write("game.log", "");
        tester.model().sources.open(connectInput({}, {.logs = {tester.folder().path("game.log").toStdString()}}));
        tester.waitUntil("it waits", [&] { return tester.notice().contains("records yet"); });
        QFile log(tester.folder().path("game.log"));
        QVERIFY(log.open(QIODevice::Append | QIODevice::Unbuffered));
        int time = 0;
        const auto playUntil = [&](int end) {
            for (; time < end; time += 100)
                log.write(QString("@WK2 t=%1 m=server w=a heat=%2\n").arg(time).arg(time / 1000 % 3).toUtf8());
            tester.waitUntil("it has read that", [&] { return tester.lastTick() >= (end - 500) * 60 / 1000; });
        };
        playUntil(1000);
        tester.waitUntil("the notice has gone", [&] { return tester.notice().isEmpty(); });
        tester.showPanel("Live");
        for (const auto& [field, condition] :
             {std::pair("pauseCondition", "heat == 2"), {"bookmarkCondition", "changed(heat) and heat == 0"}}) {
            tester.fill(field, condition);
            tester.press("Return");
        }
        playUntil(8000);
        tester.waitUntil("both are bookmarked", [&] { return tester.session().view().bookmarks.size() == 2; });
        QCOMPARE(tester.session().view().bookmarks[1].tick, 360);
        tester.waitUntil("it has paused", [&] { return tester.playhead() == 120; });
    }

    void theActiveInstrumentStaysOpen()
    {
        TestWindow tester({1240, 640});
        tester.openRun("tour");
        ask(tester, "jump.phase == brake");
        QCOMPARE_GT(tester.tab().viewportArea().card(instruments::jump)->height(), Card::titleHeight);
    }
};

WALKERSCOPE_WINDOW_TEST(AskingWindowTest)

} // namespace walkerscope::test::askingWindowTest

#include "AskingWindowTest.moc"
#include "inspector/walker/WalkerLooks.h"

#include <QJsonArray>
#include <QJsonObject>
