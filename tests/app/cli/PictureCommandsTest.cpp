// The commands that need a display, each in a process of its own.

#include "inspector/views/viewport/Shaders.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/system/System.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

namespace walkerscope::test::pictureCommandsTest {

namespace {

/// Returns the share of the pixels in the middle of the window that differ.
double differenceOf(const QImage& one, const QImage& other)
{
    const QRect middle(one.width() * 4 / 10, one.height() / 5, one.width() / 8, one.height() / 3);
    int different = 0;
    for (int y = middle.top(); y <= middle.bottom(); ++y) {
        for (int x = middle.left(); x <= middle.right(); ++x)
            different += one.pixel(x, y) != other.pixel(x, y) ? 1 : 0;
    }
    return static_cast<double>(different) / (middle.width() * middle.height());
}

QImage screenshot(const TestFolder& folder, const QStringList& options)
{
    QFile::remove(folder.path("shot.png"));
    const Outcome outcome = folder.run(QStringList{"screenshot", "run.wrec", "-o", "shot.png"} + options);
    return outcome.status == 0 ? QImage(folder.path("shot.png")) : QImage();
}

} // namespace

class PictureCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder = std::make_unique<TestFolder>();
        QCOMPARE(m_folder->run({"run", "collapse-side", "-o", "run.wrec"}).status, 0);
    }

    void aScreenshotShowsItsTickAndMachine()
    {
        const QImage onServer = screenshot(*m_folder, {"--tick", "0:04", "--size", "1366x768"});
        QCOMPARE(onServer.size(), QSize(1366, 768));
        QVERIFY(differenceOf(onServer,
                             screenshot(*m_folder, {"--tick", "240", "--size", "1366x768", "--machine", "c1"})) > 0.05);
        QCOMPARE_GT(differenceOf(onServer, screenshot(*m_folder, {"--size", "1366x768"})), 0.05);
        QVERIFY(!QFile::exists(m_folder->path("config/walkerscope")));
    }

    void aScreenshotShowsOnePanelAtAnySize()
    {
        const QImage collapse = screenshot(*m_folder, {"--tick", "200", "--panel", "collapse", "--size", "790x250"});
        QCOMPARE(collapse.size(), QSize(790, 250));
        QCOMPARE_GT(
            differenceOf(collapse, screenshot(*m_folder, {"--tick", "200", "--panel", "state", "--size", "790x250"})),
            0.05);
        const Outcome outcome = m_folder->run({"screenshot", "run.wrec", "-o", "other.png", "--panel", "stat"});
        QCOMPARE(outcome.status, 2);
        QCONTAINS(outcome.err, "\"state\"");
    }

    void aDecimalCommaChangesNoPixel()
    {
        SKIP_ON_WINDOWS("localedef");
        m_folder->setEnvironment("LC_ALL", "C.UTF-8");
        const QStringList options{"--tick", "2.5s", "--plot", "wreck.blend"};
        const QImage plain = screenshot(*m_folder, options);
        QVERIFY(!plain.isNull());
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_folder->path("de_DE.UTF-8")}), 0);
        m_folder->setEnvironment("LOCPATH", m_folder->path("."));
        m_folder->setEnvironment("LC_ALL", "de_DE.UTF-8");
        QCOMPARE(screenshot(*m_folder, options), plain);
    }

    void withoutOpenGlAllElseWorks()
    {
        SKIP_ON_WINDOWS("a way to take OpenGL away");
        const QImage whole = screenshot(*m_folder, {"--tick", "200"});
        m_folder->setEnvironment("QT_XCB_GL_INTEGRATION", "none");
        const Outcome outcome = m_folder->run({"screenshot", "run.wrec", "-o", "flat.png", "--tick", "200"});
        QCOMPARE(outcome.status, 0);
        QCONTAINS(outcome.err, "OpenGL is not available");
        const QImage flat(m_folder->path("flat.png"));
        QCOMPARE_GT(differenceOf(whole, flat), 0.9);
        const QRect timeline(0, 800, 1600, 200);
        QCOMPARE(flat.copy(timeline), whole.copy(timeline));
    }

    void badInputGetsOneLine_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("display");
        QTest::addColumn<QString>("cause");
        const QString ours = qEnvironmentVariable("DISPLAY");
        const auto row = [](const char* command, const QString& display, const char* cause) {
            QTest::newRow(cause) << command << display << cause;
        };
        row("screenshot run.wrec -o out --tick 9999", ours, "ticks 0 to 540");
        row("screenshot run.wrec -o out --walker brut", ours, "\"brute\"");
        row("screenshot run.wrec -o out --size big", ours, "like 1920x1080");
        row("screenshot run.wrec -o run.wrec", ours, "input");
        row("missing.wrec", ours, "missing.wrec");
        row("attach udp://nowhere", ours, "udp://nowhere");
        if (os::habits().hasDisplayVariable)
            row("run.wrec", "", "there is no display");
    }

    void badInputGetsOneLine()
    {
        QFETCH(QString, command);
        QFETCH(QString, display);
        QFETCH(QString, cause);
        m_folder->setEnvironment("DISPLAY", display);
        m_folder->setEnvironment("WAYLAND_DISPLAY", "");
        m_folder->setEnvironment("QT_QPA_PLATFORM", "");
        const Outcome outcome = m_folder->run(command.split(' '));
        QCOMPARE(outcome.status, 2);
        QCONTAINS(outcome.err, cause);
        QCOMPARE(outcome.err.count('\n'), 1);
        QVERIFY(!QFile::exists(m_folder->path("out")));
    }

    void aBundleHasAScreenshotWhereItCanBeTaken()
    {
        const auto pictureInBundle = [&] {
            const Outcome outcome = m_folder->run({"bundle", "run.wrec", "-o", "bundle.zip", "--finding", "1"});
            const auto document = walkerscope::openDocument(m_folder->path("bundle.zip").toStdString());
            const auto* png = document.bundle->member("screenshot.png");
            return std::pair(outcome, png ? QImage::fromData(QByteArray::fromStdString(*png)) : QImage());
        };
        const QImage taken = pictureInBundle().second;
        QCOMPARE(m_folder->run({"screenshot", "bundle.zip", "-o", "again.png"}).status, 0);
        QCOMPARE(taken, QImage(m_folder->path("again.png")));

        SKIP_ON_WINDOWS("a way to take the display away");
        m_folder->setEnvironment("QT_QPA_PLATFORM", "none-such");
        const auto [outcome, picture] = pictureInBundle();
        QCOMPARE(outcome.status, 0);
        QCONTAINS(outcome.err, "no screenshot");
        QVERIFY(picture.isNull());
    }

    void aVideoHasTheRangeInRealTime()
    {
        SKIP_WITHOUT_FFMPEG();
        const QStringList command{"video", "run.wrec", "-o",  "-a b.mp4", "--from",
                                  "100",   "--to",     "129", "--size",   "641x361"};
        const Outcome outcome = m_folder->run(command);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QProcess probe;
        probe.start("ffprobe", {"-of", "json", "-show_streams", m_folder->path("-a b.mp4")});
        const QJsonObject stream = finish(probe).json()["streams"].toArray().first().toObject();
        QCOMPARE(stream["nb_frames"], "15");
        QCOMPARE(stream["duration"], "0.500000");
        QCOMPARE(stream["pix_fmt"], "yuv420p");
        for (const char* tag : {"color_space", "color_primaries", "color_transfer"})
            QCOMPARE(stream[tag], "bt709");
        QCOMPARE(stream["color_range"], "tv");

        const QByteArray made = m_folder->read("-a b.mp4");
        m_folder->setEnvironment("PATH", m_folder->path("."));
        const Outcome without = m_folder->run(command);
        QCOMPARE(without.status, 2);
        QCONTAINS(without.err, QSysInfo::kernelType() == "winnt" ? "put ffmpeg.exe" : "apt install ffmpeg");
        QCOMPARE(m_folder->read("-a b.mp4"), made);
    }

    void aSizeIsInPixelsAtAnyScaleFactor()
    {
        SKIP_WITHOUT_FFMPEG();
        m_folder->setEnvironment("QT_SCALE_FACTOR", "2");
        QCOMPARE(m_folder->run({"video", "run.wrec", "-o", "a.mp4", "--to", "1", "--size", "640x360"}).status, 0);
        QProcess probe;
        probe.start("ffprobe", {"-of", "json", "-show_streams", m_folder->path("a.mp4")});
        const QJsonObject stream = finish(probe).json()["streams"].toArray().first().toObject();
        QCOMPARE(QSize(stream["width"].toInt(), stream["height"].toInt()), QSize(640, 360));
        QCOMPARE(screenshot(*m_folder, {"--size", "640x360"}).size(), QSize(640, 360));
    }

    void everySmoothstepRises()
    {
        using namespace ui;
        const QString all = QString(solidShader) + clearShader + bubbleShader + groundShader + skyShader;
        int seen = 0;
        for (const auto& call : QRegularExpression(R"(smoothstep\(([\d.]+), ([\d.]+))").globalMatch(all)) {
            QVERIFY2(call.captured(1).toDouble() < call.captured(2).toDouble(), qPrintable(call.captured()));
            ++seen;
        }
        QCOMPARE(seen, all.count("smoothstep"));
    }

    void picturesAndSavesSpareOtherFiles()
    {
        const QByteArray log = "@WK1 t=0 m=server\n";
        const QByteArray recording = m_folder->read("run.wrec");
        m_folder->write("game.log", log);
        m_folder->write("other.wrec", recording);
        for (const QString command : {"screenshot run.wrec -o other.wrec", "video run.wrec -o other.wrec",
                                      "video run.wrec -o run.wrec", "run.wrec --quit-after 0 --save-recording game.log",
                                      "run.wrec --quit-after 0 --save-screenshot other.wrec",
                                      "game.log --quit-after 0 --save-screenshot game.log",
                                      "attach --log c1=game.log --quit-after 0 --save-screenshot game.log"})
            QVERIFY2(m_folder->run(command.split(' ')).err.contains("give --force"), qPrintable(command));
        QCOMPARE(m_folder->read("game.log"), log);
        QCOMPARE(m_folder->read("run.wrec"), recording);
        QCOMPARE(m_folder->read("other.wrec"), recording);

        QCOMPARE(m_folder->run({"run.wrec", "--quit-after", "0", "--save-recording", "game.log", "--force"}).status, 0);
        QCOMPARE(m_folder->run({"info", "game.log"}).status, 0);
        SKIP_WITHOUT_FFMPEG();
        QCOMPARE(
            m_folder->run({"video", "run.wrec", "-o", "run.wrec", "--to", "1", "--size", "320x180", "--force"}).status,
            0);
        QVERIFY(m_folder->read("run.wrec").contains("ftyp"));
    }

    void theWindowOpensOnTheTourAndEndsOnCtrlC()
    {
        SKIP_ON_WINDOWS("Ctrl+C for one process");
        const auto window = m_folder->start({"--save-screenshot", "tour.png", "--save-recording", "tour.wrec"});
        const QDir cache(m_folder->path("cache/walkerscope/recordings"));
        QVERIFY(eventually([&] {
            const QStringList files = QDir(cache.path()).entryList({"*.wrec"});
            return !files.isEmpty() &&
                   m_folder->run({"info", cache.filePath(files.first()), "--json"}).json()["lastTick"].toInt() > 0;
        }));
        sendSignal(*window, Signal::Interrupt);
        const Outcome outcome = finish(*window);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err, "");
        QVERIFY(!QImage(m_folder->path("tour.png")).isNull());
        const QJsonObject info = m_folder->run({"info", "tour.wrec", "--json"}).json();
        QCOMPARE(info["title"], "tour");
        QCOMPARE(info["complete"], true);
    }

private:
    std::unique_ptr<TestFolder> m_folder;
};

WALKERSCOPE_TEST(PictureCommandsTest)

} // namespace walkerscope::test::pictureCommandsTest

#include "PictureCommandsTest.moc"
