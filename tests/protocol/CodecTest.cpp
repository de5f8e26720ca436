// Messages, their limits, and the addresses and times that users type.

#include "protocol/base/TimeText.h"
#include "protocol/transport/Address.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

#ifndef _WIN32
#include <rapidcheck.h>
#endif

namespace walkerscope::test::codecTest {

namespace {

QString refusalOf(const Frame& frame)
{
    return errorOf([&] { decodeReply(encodeReply("run", 0, frame)); });
}

QString refusalOf(const Header& header)
{
    return errorOf([&] { decodeHeader(encodeHeader(header)); });
}

} // namespace

class CodecTest : public QObject {
    Q_OBJECT

private slots:
    void everyMessageComesBackTheSame()
    {
        QVERIFY(std::get<Header>(decodeReply(encodeReply(madeUpHeader())).body) == madeUpHeader());
        for (const Frame& frame : madeUpRun({16'777'216, 16'777'316})) {
            const Reply reply = decodeReply(encodeReply("run", UINT64_MAX - 1, frame));
            QVERIFY(std::get<Frame>(reply.body) == frame);
            QCOMPARE(reply.sequence, UINT64_MAX - 1);
        }
        const Control sent{Control::Command::Restart, 2.5, Values().add("do", "jump"), "duration = 1", {"seed=2"}};
        const auto control = std::get<Control>(decodeRequest(encodeRequest(sent)));
        QVERIFY(control.command == sent.command && control.amount == sent.amount && control.action == sent.action &&
                control.scenario == sent.scenario && control.overrides == sent.overrides);
    }

    void unknownIsNotZero()
    {
        Frame frame{"c1", 0, Role::Client, {}, {{1}}};
        frame.entities[0].state.set(fields::jump::fuel, 0);
        const State state = decodeFrames(encodeFrames({&frame, 1})).at(0).entities.at(0).state;
        QCOMPARE(state.get(fields::jump::fuel), 0.0F);
        QCOMPARE(state.get(fields::shield::points), std::nullopt);
    }

    void readsAMisalignedMessage()
    {
        const Bytes shifted = 'x' + encodeReply("run", 0, madeUpFrame("c1", 1));
        QVERIFY(std::get<Frame>(decodeReply(ByteView(shifted).substr(1)).body) == madeUpFrame("c1", 1));
    }

    void refusesAMessageCutAnywhere()
    {
        const Bytes whole = encodeReply("run", 0, madeUpFrame("server", 20));
        for (std::size_t size = 0; size < whole.size(); ++size)
            QVERIFY_THROWS_EXCEPTION(Error, decodeReply(ByteView(whole).substr(0, size)));
    }

    void refusesWhatIsOverALimit()
    {
        Frame crowd{"m", 0, Role::Client, {}, std::vector(limits::walkersInFrame, Entity{1})};
        QCOMPARE(refusalOf(crowd), "");
        crowd.entities.push_back({2});
        QCOMPARE(refusalOf(crowd), "4097 walkers are over the limit of 4096");
        crowd.entities.assign(limits::othersInFrame + 1, {.id = 1, .kind = "tree"});
        QCONTAINS(refusalOf(crowd), "are over the limit of 16384");
        QCOMPARE(refusalOf(Frame{.machine = "m", .beams = std::vector<Beam>(limits::listLength + 1)}),
                 "65537 beams are over the limit of 65536");

        Event wordy;
        for (std::size_t i = 0; i < limits::namedValues; ++i)
            wordy.values.add("v", true);
        // 33 MB on the wire, and more than twice that in memory.
        QVERIFY(refusalOf(Frame{.machine = "m", .events = std::vector(1000, wordy)}).contains("decoded bytes"));
        wordy.values.add("v", true);
        QVERIFY(refusalOf(Frame{.machine = "m", .events = {wordy}}).contains("1025 named values"));
        QVERIFY(errorOf([] { decodeReply(Bytes(limits::messageBytes + 8, '\0')); }).contains("over the limit"));
    }

    void refusesAFewBytesThatClaimMillions()
    {
        // One segment: a FrameList whose list has four million frames of no size.
        const std::array<std::uint32_t, 8> words{0, 3, 0, 1 << 16, 1, 7, 4'000'000 << 2, 0};
        const ByteView message(reinterpret_cast<const char*>(words.data()), sizeof words);
        QVERIFY(errorOf([&] { decodeFrames(message); }).contains("traversal limit"));
    }

    void refusesWhatMakesNoSense()
    {
        QCOMPARE(refusalOf(Frame{}), "a frame has no machine name");
        QVERIFY(refusalOf(Frame{"m", -1}).contains("tick -1"));
        QVERIFY(refusalOf(Frame{"m", 0, Role::Client, {}, {{noEntity}}}).contains("id 0"));
        QVERIFY(refusalOf(Header{.tickRate = 0}).contains("tick rate"));
        QVERIFY(refusalOf(Header{.terrain = {3, 8, {1, 2}}}).contains("terrain"));
        QVERIFY(refusalOf(Header{.terrain = {1, 8, {NAN}}}).contains("finite"));
    }

    void namesANewerProtocol()
    {
        Bytes message = encodeHeader({});
        message[16] = 3; // The first field, which is stored as its difference from the default.
        QVERIFY(errorOf([&] { decodeHeader(message); }).startsWith("protocol version 2 is newer"));
    }

    void keepsZeroBytesAndMendsWhatIsNotUtf8()
    {
        const Frame frame{std::string("c\0\xFF", 3)};
        QCOMPARE(decodeFrames(encodeFrames({&frame, 1})).at(0).machine, std::string("c\0\uFFFD", 5));
    }

    void onlyLoopbackIsBoundUnaskedOrTakesControl()
    {
        for (const char* local : {"7450", "LocalHost:1", "tcp://127.8.9.10:*", "[::1]:5", "inproc://a", "ipc://a"}) {
            QVERIFY2(mayTakeControl(normaliseAddress(local), false), local);
            QVERIFY2(mayTakeControl(normaliseAddress(local), true), local);
        }
        for (const char* remote : {"*:7450", "0.0.0.0:1", "[::]:1", "192.0.2.1:1", "eth0:1", "127.0.0.1.example:1"}) {
            QVERIFY2(errorOf([&] { mayTakeControl(normaliseAddress(remote), false); }).contains("--allow-remote"),
                     remote);
            QVERIFY2(!mayTakeControl(normaliseAddress(remote), true), remote);
        }
        for (const char* malformed : {"", "host", ":1", "host:70000", "udp://host:1", "127.0.0.1:1;0.0.0.0:2"})
            QVERIFY_THROWS_EXCEPTION(Error, normaliseAddress(malformed));
    }

    void aTimeNamesItsTick()
    {
#ifndef _WIN32
        QVERIFY(rc::check([] {
            const Tick tick = *rc::gen::inRange<Tick>(0, Tick{1} << 32);
            RC_ASSERT(parseTick(formatTime(tick, 60), 60) == tick);
        }));
#endif
        QCOMPARE(parseTick("16777217", 60), 16'777'217);
        QCOMPARE(parseTick("41:07.5", 60), 148'050);
        for (const char* malformed : {"", "-1", "1.5", "1:60", "nans", "1e99s", "1:2:3:4"})
            QVERIFY_THROWS_EXCEPTION(Error, parseTick(malformed, 60));
    }
};

WALKERSCOPE_TEST(CodecTest)

} // namespace walkerscope::test::codecTest

#include "CodecTest.moc"
