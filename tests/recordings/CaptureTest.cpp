// From what arrives to what is recorded: losses, new runs, several publishers, and the capture's own thread.

#include "app/runs/SimulationHost.h"
#include "protocol/transport/Publisher.h"
#include "recordings/capture/LiveCapture.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

namespace walkerscope::test::captureTest {

using namespace std::chrono_literals;

namespace {

/// What one origin delivers, in order.
class Script {
public:
    Script&& header(const std::string& runId = "run") && { return add(madeUpHeader(runId)); }
    Script&& frame(const char* machine, Tick tick) && { return add(madeUpFrame(machine, tick)); }
    Script&& loss() && { return add(FramesLost{1}); }
    Script&& ticks(TickRange range) &&
    {
        std::ranges::move(madeUpRun(range), std::back_inserter(deliveries));
        return std::move(*this);
    }
    Script&& add(Feed::Delivery delivery)
    {
        deliveries.push_back(std::move(delivery));
        return std::move(*this);
    }

    std::deque<Feed::Delivery> deliveries;
};

/// Gives one delivery of each origin at a time.
class ScriptedFeed : public Feed {
public:
    explicit ScriptedFeed(std::vector<Script> origins) : m_origins(std::move(origins)) {}

    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds) override
    {
        std::vector<std::vector<Delivery>> all;
        for (auto& [deliveries] : m_origins) {
            all.emplace_back(deliveries.begin(), deliveries.begin() + (deliveries.empty() ? 0 : 1));
            deliveries.erase(deliveries.begin(), deliveries.begin() + std::ssize(all.back()));
        }
        return all;
    }
    std::vector<LinkState> states() const override
    {
        std::vector<LinkState> states;
        states.reserve(m_origins.size());
        for (const Script& origin : m_origins)
            states.push_back(origin.deliveries.empty() ? LinkState::Ended : LinkState::Running);
        return states;
    }
    std::vector<std::string> names() const override { return {m_origins.size(), "script"}; }
    bool send(const Control&) override { return false; }
    double speed() const override { return 1; }
    bool isPublisher(std::size_t) const override { return true; }

private:
    std::vector<Script> m_origins;
};

std::vector<std::unique_ptr<Recording>> captured(std::vector<Script> origins, std::optional<Tick> tickLimit = {})
{
    const TestFolder folder;
    std::vector<Path> paths;
    const auto namer = [&](const Header&) {
        return paths.emplace_back(folder.path(QString::number(paths.size())).toStdString());
    };
    Capture capture(std::make_unique<ScriptedFeed>(std::move(origins)), namer, tickLimit);
    while (!capture.done())
        capture.poll(0ms);
    capture.finish();
    std::vector<std::unique_ptr<Recording>> recordings;
    recordings.reserve(paths.size());
    for (const Path& path : paths)
        recordings.push_back(std::make_unique<Recording>(openFile(path), "file"));
    return recordings;
}

/// Describes the gaps, as in "server 3-4 c1 3-3".
QString gapsOf(Script script, std::optional<Tick> tickLimit = {})
{
    const auto recordings = captured({std::move(script)}, tickLimit);
    QStringList words;
    for (const MachineId machine : recordings.at(0)->machineOrder()) {
        const MachineInfo& info = recordings[0]->machines()[machine];
        for (const Gap& gap : info.gaps)
            words << QString("%1 %2-%3").arg(info.name.c_str()).arg(gap.ticks.first).arg(gap.ticks.last);
    }
    return words.join(' ');
}

/// What the window does with a capture.
struct Viewer {
    Viewer(const std::string& address, const Network& network, Path folder)
        : capture(
              publisherFeed({address}, network),
              [folder = std::move(folder)](const Header& header) { return folder / header.runId; },
              [this] { woken = true; })
    {
    }

    bool until(const std::function<bool()>& done)
    {
        return eventually([&] {
            if (woken.exchange(false))
                take(capture.takeNews());
            return done();
        });
    }
    bool untilTick(Tick tick)
    {
        return until([&] { return recording && recording->frameAt(0, tick) && recording->ticks().last == tick; });
    }
    void take(LiveCapture::News news)
    {
        if (news.index && news.path != last.path)
            recording = std::make_unique<Recording>(openFile(news.path), "live", *news.index);
        else if (news.index)
            recording->grow(*news.index);
        notices.insert(notices.end(), news.notices.begin(), news.notices.end());
        last = std::move(news);
    }

    std::atomic<bool> woken = false;
    LiveCapture::News last;
    std::vector<std::string> notices;
    std::unique_ptr<Recording> recording;
    LiveCapture capture;
};

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void aFrameIsInTheFileWithinTwoSeconds_data()
    {
        QTest::addColumn<int>("ticksPerSecond");
        QTest::newRow("chunks fill") << 120;
        QTest::newRow("chunks grow old") << 20;
        QTest::newRow("frames are rare") << 1;
    }

    /// What the file has is what a kill would leave. Each poll is judged by the time at which it began, so the result
    /// does not depend on how busy the computer is.
    void aFrameIsInTheFileWithinTwoSeconds()
    {
        QFETCH(int, ticksPerSecond);
        using Clock = Writer::Clock;
        const TestFolder folder;
        const Path path = folder.path("run.wrec").toStdString();
        Publisher publisher({"tcp://127.0.0.1:*"});
        publisher.beginRun(madeUpHeader());
        Capture capture(publisherFeed({publisher.address()}), [&](const Header&) -> const Path& { return path; });
        const auto hasTick = [](const Recording& recording, Tick tick) {
            return recording.machines().size() == 2 && framesOf(recording, {tick, tick}) == madeUpRun({tick, tick});
        };

        std::vector<Clock::time_point> receivedAt;
        Tick published = 0;
        Tick judged = 0;
        const auto start = Clock::now();
        while (judged < 2 * ticksPerSecond) {
            const auto pollBegan = Clock::now();
            QCOMPARE_LT(pollBegan - start, 1min);
            for (; published * 1s <= (pollBegan - start) * ticksPerSecond; ++published) {
                for (const Frame& frame : madeUpRun({published, published}))
                    publisher.publish(frame);
            }
            if (capture.poll(5ms) && capture.writer()) {
                const Recording received(openFile(path), "live", capture.writer()->snapshot());
                while (hasTick(received, std::ssize(receivedAt)))
                    receivedAt.push_back(Clock::now());
            }
            for (; judged < std::ssize(receivedAt) && pollBegan - receivedAt[judged] >= 2s; ++judged)
                QVERIFY2(hasTick(Recording(openFile(path), "file"), judged), qPrintable(QString::number(judged)));
        }
    }

    void aLossBecomesExactlyTheMissingTicks()
    {
        const auto start = [] { return Script().header().ticks({0, 2}); };
        QCOMPARE(gapsOf(start().ticks({3, 9})), "");
        QCOMPARE(gapsOf(start().loss().ticks({8, 9})), "server 3-7 c1 3-7");
        QCOMPARE(gapsOf(start().frame("server", 3).loss().frame("c1", 8).ticks({9, 9})), "server 4-8 c1 3-7");
        QCOMPARE(gapsOf(start().loss().frame("server", 8).frame("server", 9)), "server 3-7 c1 3-8");
    }

    void aFeedMayStateAGap()
    {
        const StatedGap lost{"c1", Role::Client, {{4, 6}}};
        QCOMPARE(gapsOf(Script().header().ticks({0, 2}).add(lost).ticks({8, 9})), "c1 4-6");
    }

    void aDroppedFrameLeavesAGapIfItToldOfAnything()
    {
        const auto start = [] { return Script().header().ticks({0, 41}); };
        QCOMPARE(gapsOf(start().frame("server", 41).ticks({42, 50})), "");
        QCOMPARE(gapsOf(start().frame("c1", 41).ticks({42, 50})), "c1 41-41");
        QCOMPARE(gapsOf(start().frame("server", 30).ticks({42, 50})), "server 30-41");
    }

    void aSpellOfLossesIsNoticedOnce()
    {
        const TestFolder folder;
        Script script = Script().header().ticks({0, 2}).loss().ticks({8, 9}).loss().ticks({20, 21});
        Capture capture(std::make_unique<ScriptedFeed>(std::vector{std::move(script)}),
                        [&](const Header&) { return Path(folder.path("run.wrec").toStdString()); });
        while (!capture.done())
            capture.poll(0ms);
        QCOMPARE(capture.takeNotices().size(), 1);
    }

    void aLossAtEitherEndIsStated()
    {
        const auto start = [] { return Script().header().ticks({0, 2}); };
        QCOMPARE(gapsOf(Script().header().loss().frame("c1", 8).ticks({9, 9})), "server 0-8 c1 0-7");
        QCOMPARE(gapsOf(Script().header().loss().frame("c1", 4).loss().ticks({9, 9})), "server 0-8 c1 0-3 c1 5-8");
        QCOMPARE(gapsOf(start().loss().frame("c1", 9)), "server 3-9 c1 3-8");
        QCOMPARE(gapsOf(start().frame("server", 3).loss()), "c1 3-3");
        QCOMPARE(gapsOf(start().loss()), "server 3-3 c1 3-3");
        QCOMPARE(gapsOf(start().loss().ticks({50, 51}), 10), "server 3-9 c1 3-9");
    }

    void aFrameThatCannotBeRecordedEndsNothing()
    {
        Frame bad = madeUpFrame("c1", 3);
        bad.entities[0].id = noEntity;
        const auto recordings =
            captured({Script().header().ticks({0, 2}).frame("server", 3).add(bad).add(Rejected{}).ticks({4, 9})});
        QCOMPARE(recordings.at(0)->index().rejectedMessages, 2);
        QVERIFY(recordings[0]->gaps() == std::vector<TickRange>({{3, 3}}));
        QVERIFY(framesOf(*recordings[0], {4, maxTick}) == madeUpRun({4, 9}));
    }

    void severalPublishersMakeOneRecording()
    {
        std::vector<Script> origins{Script().header("a"), Script().header("b")};
        for (Tick tick = 0; tick < 200; ++tick) {
            origins[0].add(madeUpFrame("server", tick));
            origins[1].add(madeUpFrame("c1", tick));
        }
        const auto recordings = captured(origins);
        QCOMPARE(recordings.size(), 1);
        QVERIFY(framesOf(*recordings[0]) == madeUpRun({0, 199}));
    }

    void withoutAServerPublishersThatRestartInTurnLoseNoFrame()
    {
        std::vector<Script> origins{Script().header("a").header("a2"), Script().header("b")};
        for (const Tick tick : {500, 501, 502})
            origins[1].add(madeUpFrame("c1", tick));
        origins[1].add(madeUpHeader("b2"));
        origins[1].add(madeUpFrame("c1", 0));
        const auto recordings = captured(origins);
        QCOMPARE(recordings.size(), 3);
        QVERIFY(recordings[1]->ticks() == TickRange({500, 502}) && recordings[2]->ticks() == TickRange({0, 0}));
    }

    void whatIsKeptOfALongRunLevelsOff()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), {});
        std::size_t mostRoots = 0;
        for (Tick tick = 0; tick < 4000; ++tick) {
            writer.add({"m", tick});
            writer.sealBegunBefore(Writer::Clock::time_point::max());
            mostRoots = std::max(mostRoots, writer.snapshot().machines[0].roots.size());
        }
        QCOMPARE_LT(mostRoots, 3 * summaryFanOut); // Of 4,000 chunks.
    }

    void aDrivenSimulationIsRecordedAsItGoes()
    {
        using enum Control::Command;
        const TestFolder folder;
        const Network network;
        const sim::ScenarioPtr scenario = loadScenario(findScenario("double-tap"), {});
        SimulationHost host(*scenario, {.address = "inproc://host", .network = network}, {.paused = true});
        const std::jthread thread(
            [&](const std::stop_token& stop) { host.run([&] { return stop.stop_requested(); }); });
        Viewer viewer(host.address(), network, folder.path("").toStdString());
        QVERIFY(viewer.untilTick(0));
        viewer.capture.send({Step, 3});
        QVERIFY(viewer.untilTick(3));
        viewer.capture.send({Speed, NAN});
        QVERIFY(viewer.until([&] { return !viewer.notices.empty() && viewer.last.state == LinkState::Paused; }));
        QVERIFY(viewer.notices[0].starts_with("the speed must be"));
        QCOMPARE(viewer.recording->ticks().last, 3);

        viewer.capture.send({Speed, 1000});
        viewer.capture.send({Resume});
        QVERIFY(viewer.until([&] { return viewer.last.state == LinkState::Ended; }));
        QVERIFY(viewer.recording->complete());
        QVERIFY(framesOf(*viewer.recording) == framesOf(*simulateInMemory(*scenario)));

        const Path first = viewer.last.path;
        viewer.capture.send({.command = Restart, .overrides = {"duration=1"}});
        QVERIFY(viewer.until([&] { return viewer.last.path != first && viewer.recording->complete(); }));
        QCOMPARE(viewer.recording->ticks().last, 60);
        QCOMPARE(Recording(openFile(first), "first").ticks().last, scenario->lastTick);
    }

    void aFailedWriteIsReported()
    {
        Publisher publisher({"tcp://127.0.0.1:*"});
        publisher.beginRun(madeUpHeader());
        const TestFolder folder;
        Viewer viewer(publisher.address(), {}, folder.path("missing").toStdString());
        QVERIFY(viewer.until([&] { return !viewer.last.failure.empty(); }));
        QVERIFY(viewer.last.failure.ends_with("made-up: No such file or directory"));
        QCOMPARE(viewer.last.state, LinkState::Ended);
        QCOMPARE(viewer.capture.takeNews().state, LinkState::Ended);
    }
};

WALKERSCOPE_TEST(CaptureTest)

} // namespace walkerscope::test::captureTest

#include "CaptureTest.moc"
