// A publisher and its subscribers, over real sockets.

#include "protocol/transport/Publisher.h"
#include "protocol/transport/Subscriber.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestClock.h"

#include <QTest>
#include <zmq.hpp>

#include <latch>
#include <thread>

namespace walkerscope::test::transportTest {

using namespace std::chrono_literals;

namespace {

constexpr const char* freePort = "tcp://127.0.0.1:*";

/// A run that is many times longer than a subscriber's window.
constexpr TickRange run{0, 999};

/// A subscriber, and everything that it has received.
struct Follower {
    explicit Follower(const std::string& address, Network network = {}) : subscriber(address, std::move(network)) {}

    void receive()
    {
        for (Delivery& delivery : subscriber.receive()) {
            if (auto* frame = std::get_if<Frame>(&delivery))
                frames.push_back(std::move(*frame));
            else if (const auto* header = std::get_if<Header>(&delivery))
                headers.push_back(*header);
            else if (const auto* loss = std::get_if<FramesLost>(&delivery))
                lost += loss->count;
            else if (const auto* refusal = std::get_if<Refusal>(&delivery))
                refusals.push_back(refusal->reason);
            else
                ++rejected;
        }
    }
    bool until(const std::function<bool()>& done)
    {
        return eventually([&] {
            receive();
            return done();
        });
    }
    bool untilState(LinkState state)
    {
        return until([&] { return subscriber.state() == state; });
    }

    Subscriber subscriber;
    std::vector<Header> headers;
    std::vector<Frame> frames;
    std::vector<std::string> refusals;
    std::uint64_t lost = 0;
    int rejected = 0;
};

void publish(Publisher& publisher, TickRange ticks)
{
    for (const Frame& frame : madeUpRun(ticks))
        publisher.publish(frame);
}

/// A fake publisher that sends whatever the test gives it.
class RawPublisher {
public:
    explicit RawPublisher(const std::string& address)
    {
        m_socket.set(zmq::sockopt::linger, 0);
        m_socket.bind(address);
    }

    std::string address() const { return m_socket.get(zmq::sockopt::last_endpoint); }
    zmq::context_t& context() { return m_context; }

    /// Returns the next request, if one has arrived. Later messages go to its sender.
    std::optional<Bytes> receive()
    {
        zmq::message_t sender;
        zmq::message_t body;
        if (!m_socket.recv(sender, zmq::recv_flags::dontwait) || !m_socket.recv(body))
            return std::nullopt;
        m_peer = sender.to_string();
        return body.to_string();
    }
    const std::string& peer() const { return m_peer; }
    void send(ByteView message)
    {
        m_socket.send(zmq::buffer(m_peer), zmq::send_flags::sndmore);
        m_socket.send(zmq::buffer(message), zmq::send_flags::none);
    }

private:
    zmq::context_t m_context;
    zmq::socket_t m_socket{m_context, zmq::socket_type::router};
    std::string m_peer;
};

/// A connection that can be cut, losing any data in flight.
class Relay {
public:
    Relay(const std::string& front, const std::string& publisher) : m_front(front)
    {
        m_back.set(zmq::sockopt::linger, 0);
        m_back.connect(publisher);
    }

    void passSome()
    {
        while (const auto request = m_front.receive())
            m_back.send(zmq::buffer(*request), zmq::send_flags::none);
        zmq::message_t reply;
        for (int count = 0; count < 20 && m_back.recv(reply, zmq::recv_flags::dontwait); ++count)
            m_front.send(reply.to_string_view());
    }

private:
    RawPublisher m_front;
    zmq::socket_t m_back{m_front.context(), zmq::socket_type::dealer};
};

} // namespace

class TransportTest : public QObject {
    Q_OBJECT

private slots:
    void aLateSubscriberGetsEveryFrame_data()
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("tcp") << freePort;
        QTest::newRow("inproc") << "inproc://late";
    }

    void aLateSubscriberGetsEveryFrame()
    {
        QFETCH(QString, address);
        const Network network;
        Publisher publisher({.address = address.toStdString(), .network = network});
        publisher.beginRun(madeUpHeader());
        publish(publisher, run);
        publisher.setState(RunState::Ended);
        Follower late(publisher.address(), network);
        QVERIFY(late.untilState(LinkState::Ended));
        QVERIFY(late.headers == std::vector{madeUpHeader()});
        QVERIFY(late.frames == madeUpRun(run));
    }

    void pastTheBacklogTheLossIsCounted()
    {
        Publisher publisher({.address = freePort, .backlogBytes = 100'000});
        publisher.beginRun(madeUpHeader());
        Follower stalled(publisher.address());
        publish(publisher, {0, 9});
        QVERIFY(stalled.until([&] { return stalled.frames.size() == 20; }));
        publish(publisher, {10, run.last});
        publisher.setState(RunState::Ended);
        QVERIFY(stalled.untilState(LinkState::Ended));
        QCOMPARE_GT(stalled.lost, 1000);
        QCOMPARE(stalled.lost + stalled.frames.size(), 2 * run.length());
        for (const Frame& frame : stalled.frames)
            QVERIFY(frame == madeUpFrame(frame.machine, frame.tick));
        QCOMPARE(stalled.frames.back().tick, run.last);
    }

    void oneStuckOfEightHoldsNobodyUp()
    {
        Publisher publisher({freePort});
        publisher.beginRun(madeUpHeader());
        std::deque<Follower> followers;
        while (followers.size() < 8)
            QVERIFY(followers.emplace_back(publisher.address()).untilState(LinkState::Running));
        {
            std::vector<std::jthread> threads;
            for (std::size_t i = 1; i < followers.size(); ++i)
                threads.emplace_back([&follower = followers[i]] { follower.untilState(LinkState::Ended); });
            publish(publisher, run);
            publisher.setState(RunState::Ended);
        }
        QVERIFY(followers[0].frames.empty());
        QVERIFY(followers[0].untilState(LinkState::Ended));
        for (const Follower& follower : followers)
            QVERIFY(follower.frames == madeUpRun(run));
    }

    void aCutConnectionLosesAndRepeatsNothing()
    {
        Publisher publisher({freePort});
        publisher.beginRun(madeUpHeader());
        publish(publisher, run);
        publisher.setState(RunState::Ended);
        const TestFolder folder;
        const std::string front =
            zmq_has("ipc") != 0 ? "ipc://" + folder.path("relay").toStdString() : RawPublisher(freePort).address();
        Follower follower(front);
        for (const std::size_t cutAfter : {1, 300, 1100, 2000}) {
            Relay relay(front, publisher.address());
            QVERIFY(follower.until([&] {
                relay.passSome();
                return follower.frames.size() >= cutAfter;
            }));
        }
        QVERIFY(follower.frames == madeUpRun(run));
        QCOMPARE(follower.headers.size(), 1);
        QCOMPARE(follower.rejected, 0);
    }

    void aClosingPublisherLetsASubscriberCatchUp()
    {
        auto publisher =
            std::make_unique<Publisher>(PublisherOptions{.address = freePort, .farewell = std::chrono::minutes(1)});
        publisher->beginRun(madeUpHeader());
        Follower follower(publisher->address());
        QVERIFY(follower.untilState(LinkState::Running));
        publish(*publisher, run);
        publisher->setState(RunState::Ended);
        std::latch closingBegins(1);
        const std::jthread closing([&] {
            closingBegins.count_down();
            publisher.reset();
        });
        closingBegins.wait();
        QVERIFY(follower.untilState(LinkState::Ended));
        QVERIFY(follower.frames == madeUpRun(run));
    }

    void whatArrivedBeforeThePublisherWentIsKept()
    {
        auto publisher = std::make_unique<Publisher>(PublisherOptions{freePort});
        publisher->beginRun({.takesControl = true});
        Follower follower(publisher->address());
        QVERIFY(follower.untilState(LinkState::Running));
        publish(*publisher, {0, 4});
        publisher.reset();
        // The subscriber sees the connection end before it has read any frame.
        QVERIFY(eventually([&] { return !follower.subscriber.send({Control::Command::Pause}); }));
        QVERIFY(follower.until([&] { return follower.frames.size() == 10; }));
        QVERIFY(follower.until([&] { return !follower.subscriber.send({Control::Command::Pause}); }));
    }

    void aNewRunStartsFromItsFirstFrame()
    {
        Publisher publisher({freePort});
        Follower follower(publisher.address());
        QCOMPARE(follower.subscriber.state(), LinkState::Connecting);
        for (const char* runId : {"first", "second"}) {
            follower.frames.clear();
            publisher.beginRun(madeUpHeader(runId), RunState::Paused);
            publish(publisher, {0, 299});
            QVERIFY(follower.until([&] { return follower.frames.size() == 600; }));
            QVERIFY(follower.frames == madeUpRun({0, 299}));
            QCOMPARE(follower.headers.back().runId, runId);
            QVERIFY(follower.untilState(LinkState::Paused));
        }
    }

    void controlIsTakenOnlyIfTheHeaderSaysSo()
    {
        Publisher publisher({freePort});
        publisher.beginRun(madeUpHeader());
        Follower follower(publisher.address());
        QVERIFY(follower.untilState(LinkState::Running));
        QVERIFY(follower.subscriber.send({Control::Command::Pause}));
        QVERIFY(follower.until([&] { return !follower.refusals.empty(); }));
        QCOMPARE(follower.refusals[0], "this publisher does not accept control messages");
        QVERIFY(publisher.takeControl().empty());

        publisher.beginRun({.runId = "open", .takesControl = true});
        QVERIFY(follower.subscriber.send({Control::Command::Step, 3}));
        const auto requests = publisher.takeControl(std::chrono::minutes(1));
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests[0].control.amount, 3.0);
        QVERIFY(follower.until([&] { return follower.headers.size() == 2; }));
        publisher.refuse(requests[0], "not now");
        QVERIFY(follower.until([&] { return follower.refusals.back() == "not now"; }));
    }

    void aPublisherRefusesWhatNobodyCouldRead()
    {
        Publisher publisher({freePort});
        QVERIFY(errorOf([&] { Publisher({publisher.address()}); }).startsWith("cannot bind"));
        QVERIFY_THROWS_EXCEPTION(Error, publisher.publish(madeUpFrame("c1", 0)));
        QVERIFY_THROWS_EXCEPTION(Error, publisher.beginRun({.tickRate = 0}));
        publisher.beginRun({});
        QVERIFY_THROWS_EXCEPTION(BadFrame, publisher.publish({"", 1}));
    }

    void bindingSparesAFileThatIsNoSocket()
    {
        SKIP_ON_WINDOWS("symbolic links");
        const TestFolder folder;
        folder.write("notes", "mine");
        QVERIFY(QFile::link(folder.path("notes"), folder.path("link")));
        const auto bind = [&](const char* name) {
            return errorOf([&] { Publisher({"ipc://" + folder.path(name).toStdString()}); });
        };
        QCONTAINS(bind("notes"), "is not a socket");
        QCONTAINS(bind("link"), "is not a socket");
        QCOMPARE(folder.read("link"), "mine");
        // The second publisher finds the socket file that the first left behind.
        QCOMPARE(bind("socket"), "");
        QCOMPARE(bind("socket"), "");
    }

    void aSubscriberTooManyIsToldOnceAndGetsTheNextPlace()
    {
        TestClock clock;
        const Network network = clock.network();
        constexpr auto pastRenewal = 260ms;
        Publisher publisher({.address = "inproc://full", .network = network});
        publisher.beginRun(madeUpHeader());
        std::deque<zmq::socket_t> crowd;
        const auto keepPlaces = [&] {
            for (zmq::socket_t& socket : crowd)
                socket.send(zmq::buffer(encodeRequest(Subscribe{})), zmq::send_flags::dontwait);
        };
        while (crowd.size() < 256) {
            crowd.emplace_back(network.context(), zmq::socket_type::dealer).connect(publisher.address());
            crowd.back().set(zmq::sockopt::linger, 0);
        }
        keepPlaces();
        for (zmq::socket_t& socket : crowd) {
            zmq::message_t header;
            socket.set(zmq::sockopt::rcvtimeo, 60'000);
            QVERIFY(socket.recv(header));
        }

        Follower follower(publisher.address(), network);
        QVERIFY(follower.until([&] { return !follower.refusals.empty(); }));
        for (int renewal = 0; renewal < 4; ++renewal) {
            keepPlaces();
            clock.advance(pastRenewal);
            follower.receive(); // Sends the renewal.
            Subscriber::waitForAny(std::array{&follower.subscriber}, 1min);
            follower.receive();
        }
        QCOMPARE(follower.refusals, std::vector<std::string>{"the publisher already has 256 subscribers"});
        crowd.clear();
        QVERIFY(follower.until([&] {
            clock.advance(pastRenewal);
            return follower.subscriber.state() == LinkState::Running;
        }));
    }

    void aMessageThatTakesLongerThanTheFirstWaitArrives()
    {
        // To a subscriber, a slow link is a publisher that answers each connection late.
        RawPublisher publisher(freePort);
        TestClock clock;
        Follower follower(publisher.address(), clock.network());
        // The subscriber gives up on the first connection, and waits longer on the second.
        for (int connection = 0; connection < 2; ++connection) {
            QVERIFY(
                follower.until([&, old = publisher.peer()] { return publisher.receive() && publisher.peer() != old; }));
            clock.advance(4s);
            follower.receive();
        }
        publisher.send(encodeReply(madeUpHeader()));
        QVERIFY(follower.until([&] { return !follower.headers.empty(); }));
    }

    void aMalformedRequestIsAnsweredAndEndsNothing()
    {
        Publisher publisher({freePort});
        publisher.beginRun(madeUpHeader());
        zmq::context_t context;
        zmq::socket_t socket(context, zmq::socket_type::dealer);
        socket.set(zmq::sockopt::rcvtimeo, 60'000);
        socket.set(zmq::sockopt::linger, 0);
        socket.connect(publisher.address());
        for (const Bytes& request : {Bytes(), Bytes(7, 'x'), Bytes(64, '\xFF'), encodeRequest(Subscribe{})}) {
            socket.send(zmq::buffer(request), zmq::send_flags::none);
            zmq::message_t answer;
            QVERIFY(socket.recv(answer));
            const Reply reply = decodeReply(answer.to_string_view());
            QCOMPARE(std::holds_alternative<Refusal>(reply.body), request != encodeRequest(Subscribe{}));
        }
    }

    void badMessagesAreCountedAndTheGoodOneArrives()
    {
        RawPublisher publisher(freePort);
        Follower follower(publisher.address());
        const auto untilNewConnection = [&] {
            return follower.until(
                [&, old = publisher.peer()] { return publisher.receive() && publisher.peer() != old; });
        };
        QVERIFY(untilNewConnection());
        publisher.send(encodeReply(madeUpHeader()));
        const Bytes good = encodeReply("made-up", 0, madeUpFrame("c1", 0));
        for (const Bytes& bad : {'x' + good, Bytes(), Bytes(7, 'x'), good.substr(0, good.size() - 64)})
            publisher.send(bad);
        QVERIFY(follower.until([&] { return follower.rejected == 4; }));
        publisher.send(Bytes(limits::messageBytes + 8, '\0'));
        QVERIFY(untilNewConnection());
        publisher.send(good);
        QVERIFY(follower.until([&] { return !follower.frames.empty(); }));
        QVERIFY(follower.frames == std::vector{madeUpFrame("c1", 0)});
        QCOMPARE(follower.rejected, 5);

        // A last frame that is not valid must not keep the run from ending.
        publisher.send(encodeReply("made-up", 1, Frame{"c1", -5}));
        publisher.send(encodeReply("made-up", Status{RunState::Ended, 2}));
        QVERIFY(follower.untilState(LinkState::Ended));
        QCOMPARE(follower.rejected, 6);
        QCOMPARE(follower.lost, 1);
    }
};

WALKERSCOPE_TEST(TransportTest)

} // namespace walkerscope::test::transportTest

#include "TransportTest.moc"
