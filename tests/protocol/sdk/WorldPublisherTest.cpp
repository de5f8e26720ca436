// Entities and shapes from the C++ and C libraries, over a socket and into a recording.
#include "protocol/sdk/GamePublisher.h"
#include "protocol/sdk/walkerscope.h"
#include "protocol/transport/Subscriber.h"
#include "recordings/bundle/Bundle.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QTest>

namespace walkerscope::test::worldPublisherTest {

namespace {

constexpr const char* anyPort = "tcp://127.0.0.1:*";

Document recorded(const TestFolder& folder, const std::string& address)
{
    folder.run({"record", QString::fromStdString(address), "-o", "game.wrec"});
    return openDocument(folder.path("game.wrec").toStdString());
}

/// 100 static trees, a moving cart, and a sign that is drawn once.
void playForest(GamePublisher& game, Tick ticks)
{
    for (EntityId id = 2; id < 102; ++id)
        game.entity(id, "tree", "tree").watch("leaves", id);
    game.draw({.draw = Draw::Text, .name = "sign", .text = "forest"});
    for (Tick tick = 0; tick < ticks; ++tick) {
        game.entity(1, "cart", "cart").watch("x", tick);
        if (tick == ticks - 10)
            game.remove(50);
        game.publish(tick);
    }
    game.end();
}

} // namespace

class WorldPublisherTest : public QObject {
    Q_OBJECT

private slots:
    void entitiesThatRestAreNotSentAgainAndStillRecorded()
    {
        GamePublisher game({.address = anyPort});
        playForest(game, 100);
        Subscriber subscriber(game.address());
        std::size_t listed = 0;
        QVERIFY(eventually([&] {
            for (const Delivery& delivery : subscriber.receive())
                listed += std::holds_alternative<Frame>(delivery) ? std::get<Frame>(delivery).entities.size() : 0;
            return subscriber.state() == LinkState::Ended;
        }));
        QCOMPARE(listed, 100 + 2 * 100);

        const TestFolder folder;
        const Document document = recorded(folder, game.address());
        QVERIFY(document.recording->complete());
        QCOMPARE(document.recording->frameAt(0, 89)->entities.size(), 101);
        QCOMPARE(document.recording->frameAt(0, 90)->entities.size(), 100);
        QCOMPARE(document.recording->frameAt(0, 99)->entity(101)->state.watches().integer("leaves"), 101);
        QCOMPARE(document.recording->shapesAt(0, 99).size(), 1);
        QCOMPARE(folder.run({"export", "game.wrec", "--shapes"}).rows().size(), 1);
    }

    void whoComesLateGetsAllThatStillHolds()
    {
        GamePublisher game({.address = anyPort, .backlogBytes = 100'000});
        playForest(game, 2000);
        const TestFolder folder;
        const Document document = recorded(folder, game.address());
        const Recording& recording = *document.recording;
        QCOMPARE_GT(recording.ticks().first, 0);
        QCOMPARE(recording.index().rejectedMessages, 0);
        QCOMPARE(recording.frameAt(0, recording.ticks().first)->entities.size(), 101);
        QCOMPARE(recording.shapesAt(0, 1999).at(0).text, "forest");
    }

    void aWatchKeepsItsPlaceWhateverIsDoneBesideIt()
    {
        Watched watched;
        watched.watch("a", 1);
        watched.watches().clear();
        watched.watches().add("b", 2);
        watched.watch("a", "text");
        watched.watch("b", 3.5);
        QVERIFY(std::as_const(watched).watches() == Values().add("b", 3.5).add("a", "text"));
    }

    void noExceptionCrossesTheCHeader()
    {
        const wks_options bad{.address = "no such address"};
        QVERIFY(!wks_open(&bad));
        QCOMPARE_NE(*wks_error(), 0);
        QCOMPARE(wks_publish(nullptr, 0), 0);

        const wks_options options{.address = anyPort};
        const std::unique_ptr<wks_publisher, decltype(&wks_close)> owner(wks_open(&options), wks_close);
        wks_publisher* game = owner.get();
        QCOMPARE(wks_set_int(game, 7, "ammo", 1), 0);
        QCONTAINS(wks_error(), "no entity 7");
        QCOMPARE(wks_entity(game, 0, "none", nullptr, nullptr, 0), 0);
        QCOMPARE(wks_entity(game, 7, "crate", "crate", "red", 0), 1);
        QCOMPARE(wks_set_int(game, 7, nullptr, 1), 0);
        QCOMPARE(wks_set_text(game, 7, "body.yaw", "north"), 0);
        QCOMPARE(wks_publish(game, -1), 0);
        const wks_shape shapes[] = {{.draw = "blob"},
                                    {.draw = "sphere", .radius = NAN},
                                    {.draw = "box", .entity = 7, .size = {1, 2, 3}, .local = 1}};
        QCOMPARE(wks_draw(game, &shapes[0]) + wks_draw(game, &shapes[1]) + wks_draw(game, nullptr), 0);

        QVERIFY(wks_draw(game, &shapes[2]) && wks_set_vector(game, 7, "body.position", 1, 2, 3) &&
                wks_value_int(game, "force", 9));
        QCOMPARE(wks_event(game, 7, "opened"), 1);
        QVERIFY(wks_publish(game, 5) && wks_end(game));
        const TestFolder folder;
        const Frame frame = recorded(folder, wks_address(game)).recording->frameAt(0, 5).value();
        QVERIFY(frame.entity(7)->kind == "crate" &&
                frame.entity(7)->state.get(fields::body::position) == Vec3({1, 2, 3}));
        QVERIFY(frame.shapes.size() == 1 && frame.shapes[0].local && frame.shapes[0].rotation == Quat());
        QCOMPARE(frame.events.at(0).values.integer("force"), 9);
    }
};

WALKERSCOPE_TEST(WorldPublisherTest)

} // namespace walkerscope::test::worldPublisherTest

#include "WorldPublisherTest.moc"
