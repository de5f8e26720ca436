// Sessions of several publishers as they really go: clients leave and come back, and missions restart.

#include "protocol/sdk/GamePublisher.h"
#include "recordings/capture/Capture.h"
#include "recordings/store/Queries.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

#include <set>

namespace walkerscope::test::publishersTest {

using namespace std::chrono_literals;

namespace {

enum Origin : std::size_t { Server, Client, OtherClient };
constexpr std::array machineNames{"server", "c1", "c2"};

/// Delivers what it is handed, so that a test decides the order in which things arrive.
class HandFeed : public Feed {
public:
    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds) override
    {
        return std::exchange(arrived, std::vector<std::vector<Delivery>>(machineNames.size()));
    }
    std::vector<LinkState> states() const override { return {machineNames.size(), LinkState::Running}; }
    std::vector<std::string> names() const override { return {machineNames.begin(), machineNames.end()}; }
    bool send(const Control&) override { return false; }
    double speed() const override { return 1; }
    std::chrono::milliseconds headerDelay() const override { return 0ms; }
    bool isPublisher(std::size_t origin) const override { return !logs.contains(origin); }

    std::vector<std::vector<Delivery>> arrived{machineNames.size()};
    std::set<std::size_t> logs;
};

/// A capture into files of its own.
class Recorder {
public:
    explicit Recorder(std::unique_ptr<Feed> feed, std::optional<Tick> tickLimit = {})
        : capture(
              std::move(feed),
              [this](const Header&) {
                  return m_paths.emplace_back(m_folder.path(QString::number(m_paths.size())).toStdString());
              },
              tickLimit)
    {
    }

    std::vector<std::unique_ptr<Recording>> finish()
    {
        capture.finish();
        std::vector<std::unique_ptr<Recording>> recordings;
        recordings.reserve(m_paths.size());
        for (const Path& path : m_paths)
            recordings.push_back(std::make_unique<Recording>(openFile(path), "file"));
        return recordings;
    }

private:
    TestFolder m_folder;
    std::vector<Path> m_paths;

public:
    Capture capture;
};

/// "server 0-99 c1 0-49 (stopped 10-19)", and " | " between recordings. A frame of another mission than its
/// recording's shows as "mixed".
QString outline(const std::vector<std::unique_ptr<Recording>>& recordings)
{
    QStringList words;
    const auto span = [](TickRange ticks) { return QString("%1-%2").arg(ticks.first).arg(ticks.last); };
    for (const auto& recording : recordings) {
        std::set<std::string> missions;
        forEachTick(*recording, recording->machineOrder(), allTicks, [&](Tick, std::span<const Frame* const> frames) {
            for (const Frame* frame : frames)
                missions.insert(frame->state.watches().text("mission"));
            return true;
        });
        for (const MachineId id : recording->machineOrder()) {
            const MachineInfo& machine = recording->machines()[id];
            words << machine.name.c_str() << (machine.ticks().empty() ? "none" : span(machine.ticks()));
            for (const Gap& gap : machine.gapsAndStops())
                words << (gap.reason == Gap::Reason::Stopped ? "(stopped" : "(lost") << span(gap.ticks) + ')';
        }
        words << (missions.size() > 1 ? "mixed |" : "|");
    }
    return words.join(' ').chopped(2);
}

class Game {
public:
    explicit Game(std::set<std::size_t> logs = {}, std::optional<Tick> tickLimit = {})
        : m_recorder(makeFeed(std::move(logs)), tickLimit)
    {
    }

    /// A new run of the origin's publisher, in a mission.
    Game& launch(Origin origin, Tick tick, int mission = 1)
    {
        deliver(origin, Header{.runId = "run", .firstTick = tick});
        return leap(origin, tick, mission);
    }
    Game& leap(Origin origin, Tick tick, int mission)
    {
        m_next[origin] = {machineNames[origin], tick, origin == Server ? Role::Server : Role::Client};
        m_next[origin].state.watches().add("mission", mission);
        m_next[origin].entities.push_back({1, "atlas"});
        return *this;
    }
    Game& event(Origin origin, std::uint64_t counter, const char* kind, EventId cause = {})
    {
        m_next[origin].events.push_back(
            {{machineNames[origin], counter}, m_next[origin].tick, kind, 1, std::move(cause)});
        return *this;
    }
    Game& play(std::initializer_list<Origin> origins, Tick ticks)
    {
        for (Tick tick = 0; tick < ticks; ++tick) {
            for (const Origin origin : origins) {
                m_feed->arrived[origin].emplace_back(m_next[origin]);
                m_next[origin].events.clear();
                ++m_next[origin].tick;
            }
            m_recorder.capture.poll(0ms);
        }
        return *this;
    }
    /// Starts the server and the client at tick 0.
    Game& begin(Tick ticks) { return launch(Server, 0).launch(Client, 0).play({Server, Client}, ticks); }
    Game& deliver(Origin origin, Feed::Delivery delivery)
    {
        m_feed->arrived[origin].push_back(std::move(delivery));
        m_recorder.capture.poll(0ms);
        return *this;
    }

    Capture& capture() { return m_recorder.capture; }
    std::vector<std::unique_ptr<Recording>> finish() { return m_recorder.finish(); }
    QString result() { return outline(finish()); }

private:
    std::unique_ptr<Feed> makeFeed(std::set<std::size_t> logs)
    {
        auto feed = std::make_unique<HandFeed>();
        feed->logs = std::move(logs);
        m_feed = feed.get();
        return feed;
    }

    HandFeed* m_feed = nullptr;
    std::array<Frame, machineNames.size()> m_next;
    Recorder m_recorder;
};

/// "second<first": each event that has a cause, and the kind of the event that this names.
QString causesIn(const Recording& recording)
{
    QStringList pairs;
    std::set<std::string> ids;
    for (const Event& event : readEvents(recording, allTicks)) {
        if (!ids.insert(event.id.text()).second)
            pairs << "repeated";
        if (event.cause)
            pairs << (event.kind + '<' + recording.event(event.cause).value_or(Event()).kind).c_str();
    }
    return pairs.join(' ');
}

} // namespace

class PublishersTest : public QObject {
    Q_OBJECT

private slots:
    void aClientThatStartsAgainStaysInTheRecording()
    {
        Game game;
        game.begin(100).play({Server}, 100).launch(Client, 200).play({Server, Client}, 100);
        QCOMPARE(game.capture().writer()->snapshot().machines.at(1).ticks().last, 299);
        const auto recordings = game.finish();
        QCOMPARE(outline(recordings), "server 0-299 c1 0-299 (stopped 100-199)");
        QVERIFY(recordings[0]->complete() && !recordings[0]->frameAt(1, 150));
    }

    void whatALaunchLostIsNoPartOfTheStop()
    {
        Game game;
        game.begin(100).play({Server}, 100).launch(Client, 150).deliver(Client, FramesLost{50}).leap(Client, 200, 1);
        QCOMPARE(game.play({Server, Client}, 100).result(), "server 0-299 c1 0-299 (stopped 100-149) (lost 150-199)");
    }

    void idsStayUniqueAndCausesRight_data()
    {
        QTest::addColumn<int>("order");
        QTest::addColumn<int>("firstCounter");
        QTest::newRow("in step") << 0 << 1;
        QTest::newRow("the server is heard first") << 1 << 1;
        QTest::newRow("the client is heard first") << 2 << 1;
        QTest::newRow("it goes on counting") << 0 << 3;
    }

    void idsStayUniqueAndCausesRight()
    {
        QFETCH(int, order);
        QFETCH(int, firstCounter);
        const auto counter = static_cast<std::uint64_t>(firstCounter);
        Game game;
        game.begin(98).event(Client, 1, "a").event(Client, 2, "b", {"c1", 1}).play({Server, Client}, 2);
        const auto serverPart = [&] {
            game.event(Server, 1, "c", {"c1", 2}).play({Server}, 105);
            game.event(Server, 2, "f", {"c1", counter + 1}).play({Server}, 50);
        };
        const auto clientPart = [&] {
            game.launch(Client, 200).event(Client, counter, "d", {"server", 1});
            game.event(Client, counter + 1, "e", {"c1", counter}).play({Client}, 55);
        };
        if (order == 0) {
            game.event(Server, 1, "c", {"c1", 2}).play({Server}, 100);
            clientPart();
            game.play({Server}, 5).event(Server, 2, "f", {"c1", counter + 1}).play({Server}, 50);
        } else if (order == 1) {
            serverPart();
            clientPart();
        } else {
            clientPart();
            serverPart();
        }
        const auto recordings = game.finish();
        QCOMPARE(causesIn(*recordings.at(0)), "b<a c<b d<c e<d f<e");
        QVERIFY(recordings[0]->event({"c1", 4}));
    }

    void withoutAServerARestartBeginsANewRun()
    {
        Game game;
        game.launch(Client, 0).play({Client}, 400).launch(Client, 500).play({Client}, 10);
        QCOMPARE(game.leap(Client, 0, 1).play({Client}, 10).result(), "c1 0-399 | c1 500-509 | c1 0-9");
    }

    void theServersMissionsDecide_data()
    {
        QTest::addColumn<Tick>("length");
        QTest::addColumn<Tick>("restartAt");
        QTest::addColumn<bool>("withHeaders");
        QTest::newRow("new runs") << Tick{1000} << Tick{0} << true;
        QTest::newRow("only the tick falls") << Tick{1000} << Tick{0} << false;
        QTest::newRow("a short mission") << Tick{100} << Tick{0} << true;
        QTest::newRow("at a later tick") << Tick{1000} << Tick{5000} << true;
        QTest::newRow("at a slightly later tick") << Tick{1000} << Tick{1100} << true;
    }

    void theServersMissionsDecide()
    {
        QFETCH(Tick, length);
        QFETCH(Tick, restartAt);
        QFETCH(bool, withHeaders);
        const auto restart = [&](Game& game, Origin origin) -> Game& {
            return withHeaders ? game.launch(origin, restartAt, 2) : game.leap(origin, restartAt, 2);
        };
        const auto expected = [&](Tick serverEnd, Tick secondServerEnd, Tick secondClientEnd) {
            return QString("server 0-%1 c1 0-%2 | server %3-%4 c1 %3-%5")
                .arg(serverEnd)
                .arg(length - 1)
                .arg(restartAt)
                .arg(restartAt + secondServerEnd)
                .arg(restartAt + secondClientEnd);
        };
        Game serverFirst;
        restart(serverFirst.begin(length), Server).play({Server}, 1).play({Server, Client}, 199);
        const std::vector<std::string> notices = serverFirst.capture().takeNotices();
        QCOMPARE(notices.size(), 1);
        QCONTAINS(notices[0].c_str(), "frames of c1 are left out");
        QCOMPARE(restart(serverFirst, Client).play({Server, Client}, 100).result(), expected(length - 1, 299, 99));

        Game clientFirst;
        restart(clientFirst.begin(length), Client).play({Server, Client}, 50).play({Client}, 150);
        QCOMPARE(restart(clientFirst, Server).play({Server, Client}, 100).result(), expected(length + 49, 99, 299));
        QVERIFY(clientFirst.capture().takeNotices().empty());
    }

    void aSmallStepBackOfTheServerIsNoNewMission()
    {
        QCOMPARE(Game().begin(1000).leap(Server, 800, 1).play({Server}, 300).result(),
                 "server 0-1099 (lost 800-999) c1 0-999");
    }

    void aNewcomerThatIsHeardBeforeTheNewServerWaitsForIt()
    {
        Game game;
        game.begin(1000).launch(OtherClient, 0, 2).play({OtherClient}, 20).launch(Server, 0, 2);
        QCOMPARE(game.play({Server, OtherClient}, 50).result(), "server 0-999 c1 0-999 | server 0-49 c2 0-69");
    }

    void aClientThatRejoinedAtTheEndStaysWithThatMission()
    {
        Game game;
        game.begin(100).play({Server}, 100).launch(Client, 190).play({Client}, 20).launch(Server, 0, 2);
        QCOMPARE(game.play({Server, Client}, 50).result(), "server 0-199 c1 0-209 (stopped 100-189) | server 0-49");
    }

    void whereTheTickGoesOnAClientFollowsOnceItStreamsIn()
    {
        Game game;
        game.begin(100).launch(Server, 100, 2).play({Server, Client}, 400).leap(Client, 500, 2);
        QCOMPARE(game.event(Client, 1, "stream.in").play({Server, Client}, 50).result(),
                 "server 0-99 c1 0-99 | server 100-549 c1 500-549");
    }

    void framesThatFitNoMissionAreLeftOutAndLeaveAGap()
    {
        Game never;
        never.begin(1000).launch(Client, 0, 2).play({Server, Client}, 4000);
        QCOMPARE(never.capture().takeNotices().size(), 1);
        QCOMPARE(never.result(), "server 0-4999 c1 0-999 (lost 1000-4999)");

        Game unsynchronised;
        unsynchronised.begin(1000).launch(Client, 0, 2).play({Server, Client}, 50).leap(Client, 1050, 1);
        QCOMPARE(unsynchronised.play({Server, Client}, 50).result(), "server 0-1099 c1 0-1099 (lost 1000-1049)");
    }

    void onlySoMuchIsHeld()
    {
        Game game;
        game.begin(1000).launch(Client, 0, 2).play({Client}, 4000).launch(Server, 0, 2).play({Server}, 4000);
        QCOMPARE(game.result(), "server 0-999 c1 0-999 | server 0-3999 c1 399-3999 (lost 0-398)");
    }

    void aServerThatIsKilledSimplyEnds()
    {
        Game game;
        game.begin(100).play({Client}, 100).launch(Client, 300).play({Client}, 100);
        QCOMPARE(game.result(), "server 0-99 c1 0-399 (stopped 200-299)");
    }

    void aClientThatIsLeftOutDoesNotHoldUpTheTickLimit()
    {
        Game game({}, 200);
        game.begin(100).launch(OtherClient, 100).play({Server, OtherClient}, 10).launch(Server, 0, 2);
        QVERIFY(!game.play({Server, Client}, 200).capture().done());
        QVERIFY(game.play({Server, Client}, 1).capture().done());
    }

    void logsDecideAboutTheirOwnRuns()
    {
        Game game({Server, Client, OtherClient});
        game.launch(Server, 1000).leap(Client, 1000, 1).play({Server, Client}, 10).leap(OtherClient, 0, 1);
        game.play({OtherClient}, 10).launch(Server, 0, 2).leap(Client, 0, 2).play({Client, Server}, 10);
        QCOMPARE(game.result(), "server 1000-1009 c1 1000-1009 c2 0-9 | server 0-9 c1 0-9");
    }

    void logsAndPublishersMix()
    {
        Game loggedClient({Client});
        loggedClient.begin(100).play({Server}, 100).launch(Client, 200).play({Server, Client}, 100);
        QCOMPARE(loggedClient.result(), "server 0-299 c1 0-299 (stopped 100-199)");

        Game loggedServer({Server});
        loggedServer.begin(1000).launch(Server, 0, 2).play({Server, Client}, 10).launch(Client, 10, 2);
        QCOMPARE(loggedServer.play({Server, Client}, 10).result(), "server 0-999 c1 0-999 | server 0-19 c1 10-19");
    }

    void realPublishersRejoinAndRestart()
    {
        GamePublisher server({.address = "tcp://127.0.0.1:*"});
        std::optional<GamePublisher> client(GameOptions{.machine = "c1", .address = "tcp://127.0.0.1:*"});
        const std::string address = client->address();
        Recorder recorder(publisherFeed({address, server.address()}));
        Tick next = 0;
        // Both go on until the client is seen, as a game would.
        const auto playUntilHeard = [&](int mission, Tick least) {
            const Tick from = next;
            server.machine().watch("mission", mission);
            client->machine().watch("mission", mission);
            server.event("answer", noEntity, {}, client->event(from < 500 ? "early" : "late"));
            return eventually([&] {
                if (next < from + least) {
                    client->publish(next);
                    server.publish(next++);
                }
                recorder.capture.poll(1ms);
                const Index index = recorder.capture.writer() ? recorder.capture.writer()->snapshot() : Index();
                const auto isThere = [&](const MachineInfo& at) { return at.ticks().last == from + least - 1; };
                return std::ranges::count_if(index.machines, isThere) == 2;
            });
        };
        QVERIFY(playUntilHeard(1, 100));
        client.reset();
        QVERIFY(eventually([&] { return errorOf([&] { client.emplace(GameOptions{"c1", address}); }).isEmpty(); }));
        next = 500;
        QVERIFY(playUntilHeard(1, 100));
        next = 0;
        QVERIFY(playUntilHeard(2, 50));
        const auto recordings = recorder.finish();
        QCOMPARE(outline(recordings), "server 0-599 c1 0-599 (stopped 100-499) | server 0-49 c1 0-49");
        QCOMPARE(causesIn(*recordings[0]), "answer<early answer<late");
    }
};

WALKERSCOPE_TEST(PublishersTest)

} // namespace walkerscope::test::publishersTest

#include "PublishersTest.moc"
