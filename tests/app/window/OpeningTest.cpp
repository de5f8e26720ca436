// Starting, dropping and reopening, under a real window manager.

#include "inspector/views/timeline/Curves.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/MechMod.h"
#include "tests/support/TestWindow.h"
#include "tests/support/WindowManager.h"

#include <QDockWidget>
#include <QPlainTextEdit>
#include <QSettings>

#include <random>

namespace walkerscope::test::openingTest {

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        SKIP_ON_WINDOWS("Openbox");
        m_manager.emplace();
    }

    void cleanupTestCase() { m_manager.reset(); }

    void aFileThatWasLeftMaximisedOpensAgain()
    {
        for (const Qt::WindowState state : {Qt::WindowMaximized, Qt::WindowFullScreen}) {
            TestWindow user{QSize()};
            user.openRun("jump-kind");
            user.window().resize(900, 600);
            user.window().setWindowState(state);
            user.waitUntil("it fills the screen", [&] { return user.window().width() > 1800; });
            auto* scene = user.find<QDockWidget>("sceneDock");
            const QPoint separator = scene->geometry().topRight() + QPoint(1, 50);
            user.drag(&user.tab().panels(), separator, {800, separator.y()});
            user.waitUntil("the panel is wide", [&] { return scene->width() == 800; });
            user.restart([&] {
                for (int again = 0; again < 2; ++again)
                    QCOMPARE(user.folder().run({"jump-kind.wrec", "--quit-after", "0.7"}).status, 0);
            });
            user.open("jump-kind.wrec");
            QVERIFY(user.window().windowState().testFlag(state));
            user.waitUntil("the panel is as wide again",
                           [&] { return user.find<QDockWidget>("sceneDock")->width() == 800; });
        }
    }

    void noStoredSettingKeepsItFromStarting()
    {
        TestWindow user{QSize()};
        user.openRun("jump-kind");
        const std::size_t findings = user.session().verdict().findings.size();
        QCOMPARE_GT(findings, 0);
        user.plot("jump.fuel");
        const QString name = "config/walkerscope/walkerscope.ini";
        QByteArray sound;
        user.restart([&] { sound = user.folder().read(name); });
        std::mt19937 random(1);
        for (int round = 0; round < std::max(12, qEnvironmentVariableIntValue("WALKERSCOPE_SEEDS")); ++round) {
            user.restart([&] {
                QByteArray damaged = sound;
                for (int count = 0; count < 1 + round % 6; ++count)
                    damaged.replace(static_cast<qsizetype>(random() % damaged.size()), 2,
                                    QByteArrayList{"\\xff", "\\0", "\\x7f", "7", ""}[random() % 5]);
                user.folder().write(name, damaged);
            });
            user.open("jump-kind.wrec");
            QCOMPARE(user.session().verdict().findings.size(), findings);
        }
    }

    void aStartThatDiedIsNotRepeated()
    {
        TestWindow user;
        user.restart([&] {
            QProcess ended;
            ended.start("true");
            const qint64 id = ended.processId();
            ended.waitForFinished();
            QSettings(user.folder().path("config/walkerscope/walkerscope.ini"), QSettings::IniFormat)
                .setValue("starting", id);
        });
        QCONTAINS(user.notice(), "did not start properly last time");
        user.restart();
        QCOMPARE(user.notice(), "");
    }

    void aFileThatIsReplacedIsOfferedForReloading()
    {
        TestWindow user;
        user.openRun("jump-kind");
        user.goTo(100);
        QCOMPARE(user.folder().run({"run", "collapse-side", "-o", "jump-kind.wrec"}).status, 0);
        user.waitUntil("it says so", [&] { return user.notice().contains("jump-kind.wrec has changed on disk"); });
        user.click(user.tab().notice().findChild<QWidget*>("offer"));
        QCOMPARE(user.session().header().title, "collapse-side");
        QCOMPARE(user.playhead(), 100);
    }

    void aDroppedProfileIsApplied()
    {
        TestWindow user;
        writeMechMod(user.folder());
        user.drop({"server.log", "c1.log"});
        QVERIFY(user.session().verdict().findings.empty());
        user.drop({"profile.toml"});
        QCONTAINS(user.rows("findingsList").join('\n'), "desync");

        // A profile that is dropped alone is applied to the logs that are opened next.
        user.restart();
        user.drop({"profile.toml"});
        user.drop({"server.log", "c1.log"});
        QCONTAINS(user.rows("findingsList").join('\n'), "desync");
    }

    void theCommandLineTakesWhatADropTakes()
    {
        const TestFolder folder;
        writeMechMod(folder);
        QCOMPARE(folder.run({"server.log", "c1.log", "profile.toml", "--quit-after", "3", "--save-recording", "x.wrec"})
                     .status,
                 0);
        QCONTAINS(folder.run({"check", "x.wrec"}).out, "desync");
        QCONTAINS(folder.run({"recrod", "x.wrec"}).err, "did you mean \"record\"");
    }

    void eachPeaksLabelIsAtItsOwnPoint()
    {
        TestWindow user;
        user.folder().run({"run", "double-tap", "--set", "tuning.jump.jet_up=20", "-o", "high.wrec"});
        user.openRun("double-tap");
        user.session().setOtherRun(
            {std::make_shared<Recording>(openFile(user.folder().path("high.wrec").toStdString()), "high")});
        user.plot("body.height");
        const ui::Timeline& timeline = user.tab().timeline();
        const ui::Lane& lane = *std::ranges::find_if(timeline.lanes(), &ui::Lane::isCurves);
        const ui::Curves curves(user.session(), lane, timeline.scale());
        user.waitUntil("both are measured", [&] { return curves.peaks().size() == 2; });
        const QRectF area(timeline.scale().left, 0, timeline.scale().width, 100);
        for (const ui::Curves::Peak& peak : curves.peaks()) {
            const qreal y = curves.labelOf(peak, area, QFontMetricsF(QFont())).center().y();
            QCOMPARE(qRound(y), qRound(100 * (curves.high() - peak.value) / (curves.high() - curves.low())));
        }
        QCOMPARE_GT(curves.peaks()[1].value, 1.5 * curves.peaks()[0].value);
    }

    void theDialogPreviewsTheLogTextThatItAdds()
    {
        TestWindow user;
        user.folder().write("s.log", "@WK1 t=0 m=server w=a x=1\n10:00:00.000  SCRIPT       : joined with "
                                     "password=hunter2\n@WK1 t=900 w=a x=nan\n");
        user.drop({"s.log"});
        for (const bool withText : {false, true}) {
            const QString name = withText ? "all.zip" : "plain.zip";
            user.press("Ctrl+B");
            if (withText) {
                user.click("withLogText", QPoint(8, 8));
                QCOMPARE(user.find<QPlainTextEdit>("logText")->toPlainText(),
                         "server: joined with password=[secret-1]");
            }
            user.fill("file", user.folder().path(name));
            user.press("Return");
            QCOMPARE(user.notice().contains("1 line of log text is left out"), !withText);
            const Bundle bundle = unzipped(user.folder().read(name));
            QVERIFY(bundle.member(members::screenshot));
            QCOMPARE(bundle.member(members::logLines) != nullptr, withText);
        }
    }

private:
    std::optional<WindowManager> m_manager;
};

WALKERSCOPE_WINDOW_TEST(OpeningTest)

} // namespace walkerscope::test::openingTest

#include "OpeningTest.moc"
