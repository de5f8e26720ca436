// What the viewport shows of a finding, of effects, and of where the camera is.
#include "inspector/views/viewport/Viewport.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QTest>

namespace walkerscope::test::faultViewTest {

using namespace ui;

namespace {

const Viewport::Pane& selectedPane(TestWindow& user)
{
    return *std::ranges::find(user.viewport().panes(), user.session().machine(), &Viewport::Pane::machine);
}

/// Returns the text of the labels with that tone that found room.
QString calloutsIn(TestWindow& user, const Viewport::Pane& pane, Label::Tone tone)
{
    QStringList texts;
    for (const PlacedLabel& placed : user.viewport().labelsOf(pane)) {
        if (placed.label->tone == tone)
            texts << placed.label->text;
    }
    return texts.join('\n');
}

QRegion cardsOver(TestWindow& user, const Viewport::Pane& pane)
{
    QRegion cards;
    for (const QWidget* child : user.tab().viewportArea().findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child != &user.viewport() && child->isVisible())
            cards += child->geometry();
    }
    return cards.translated(-pane.rect.topLeft());
}

/// Returns the first label that covers something that it must not, or is away from its anchor without a leader line.
QString misplacedLabel(TestWindow& user)
{
    for (const Viewport::Pane& pane : user.viewport().panes()) {
        QRegion taken = cardsOver(user, pane) + pane.captions.region();
        for (const auto& [label, box, pointing, leader] : user.viewport().labelsOf(pane)) {
            const auto subject = std::ranges::find(pane.scene.targets, label->subject, &Target::entity);
            const QPointF anchor = pane.scene.projection.project(label->anchor).value_or(QPointF());
            if (taken.intersects(box.toRect()) || !QRectF(QPointF(), pane.rect.size()).contains(box) ||
                (subject != pane.scene.targets.end() && figureBox(*subject, pane.scene.projection).intersects(box)) ||
                (!pointing && (box.contains(anchor) || (!leader && !box.adjusted(-22, -22, 22, 22).contains(anchor)))))
                return label->text;
            taken += box.toRect();
        }
    }
    return {};
}

/// Returns the share of the viewport that has the bright, warm colours of fire.
double fieryShare(TestWindow& user)
{
    const QImage picture = user.viewport().grab().toImage().scaled(160, 120);
    int fiery = 0;
    for (int pixel = 0; pixel < 160 * 120; ++pixel) {
        const QColor colour = picture.pixelColor(pixel % 160, pixel / 160);
        fiery += colour.red() > 230 && colour.blue() < colour.red() - 60 ? 1 : 0;
    }
    return fiery / (160.0 * 120);
}

} // namespace

class FaultViewTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInFaultIsFramedAndMarked_data()
    {
        QTest::addColumn<QString>("says");
        QTest::newRow("beam-direction") << "hits at 93.5 m, but the test says 46.75 m";
        QTest::newRow("collapse-late") << "1.55 s behind the server";
        QTest::newRow("collapse-side") << "Its left side gives way\nOn the server it is the right";
        QTest::newRow("crew-survived") << "The gunner (c2) is still alive";
        QTest::newRow("explosion-unseen") << "No explosion is shown here\nThe player is only 31 m away";
        QTest::newRow("field-swap") << "A swap of the right arm";
        QTest::newRow("hard-landing") << "Falls at 6.2 m/s";
        QTest::newRow("jump-kind") << "played as a hop\nThe server accepted a jet";
        QTest::newRow("jump-replayed") << "Jump 2 was 8.8 s ago";
        QTest::newRow("jump-skipped") << "Jump 1, a hop, was never played";
        QTest::newRow("late-joiners") << "5.55 s behind the server";
        QTest::newRow("loadout-spill") << "The right arm changed too\nChain gun (2) became Autocannon (3)";
        QTest::newRow("mounts-stale") << "The left arm still has Autocannon (3)";
        QTest::newRow("overspeed") << "Moves at 89.6 km/h";
        QTest::newRow("sound-swallowed") << "The ignition sound never started";
        QTest::newRow("swap-replayed") << "That swap had already ended";
        QTest::newRow("tour") << "1.30 s behind the server";
        QTest::newRow("weapon-scan-early") << "The scan put its muzzle here";
        QTest::newRow("wreck-skipped") << "The hull is at 0 %, but it still stands";
    }

    void everyBuiltInFaultIsFramedAndMarked()
    {
        QFETCH(QString, says);
        TestWindow user;
        user.openRun(QTest::currentDataTag());
        user.press("F4");
        for (const Viewport::Pane& pane : user.viewport().panes()) {
            const bool isFaulty = user.session().nameOf(pane.machine) == qs(user.session().focusedFinding()->machine);
            QCOMPARE(pane.captions.text(PaneCaptions::Name), user.session().nameOf(pane.machine));
            QVERIFY(!pane.captions.box(PaneCaptions::Name).isEmpty());
            QCOMPARE(pane.captions.box(PaneCaptions::Fault).isEmpty(), !isFaulty);
            QCOMPARE(calloutsIn(user, pane, Label::Wrong).isEmpty(), !isFaulty);
        }
        const Viewport::Pane& pane = selectedPane(user);
        QCONTAINS(calloutsIn(user, pane, Label::Wrong), says);
        const Target& subject = *std::ranges::find(pane.scene.targets, user.session().entity(), &Target::entity);
        const QRect figure = figureBox(subject, pane.scene.projection).toRect();
        QVERIFY(QRect(QPoint(), pane.rect.size()).contains(figure) && !cardsOver(user, pane).intersects(figure));
        QCOMPARE(misplacedLabel(user), "");

        user.goTo(user.playhead() - 1);
        QCOMPARE(calloutsIn(user, selectedPane(user), Label::Wrong), "");
    }

    void theWrongGunFacesTheCameraInTheFaultsColour()
    {
        TestWindow user;
        user.openRun("mounts-stale");
        user.press("F4");
        const Scene scene = user.viewport().scenes().front();
        // The walker stands at the origin and faces +Z, so its left arm is toward -X.
        QVERIFY(scene.projection.eye().x < 0 && scene.projection.eye().z > 0);
        int marked = 0;
        for (const Shape& shape : scene.shapes) {
            if (shape.finish == Shape::Solid && shape.colour == scene.theme->error) {
                QVERIFY(shape.transform.position.x < -2);
                ++marked;
            }
        }
        QVERIFY(marked > 1);
    }

    void aUsersOwnCheckMarksItsEntity()
    {
        TestWindow user;
        user.folder().write("own.toml", "duration = 2\nwalker = [{name = 'a'}]\n"
                                        "action = [{at = 1, do = 'teleport', walker = 'a', position = [0, 9, 0]}]\n"
                                        "expect = [{name = 'low', never = 'body.height > 5'}]");
        user.openRun("own.toml");
        user.press("F4");
        QVERIFY(!calloutsIn(user, selectedPane(user), Label::Wrong).isEmpty());
    }

    void labelsStayClearThroughoutTheTour()
    {
        TestWindow user;
        user.openRun("tour");
        for (const char* keys : {"F", "Shift+F", "2", "3", "T"}) {
            user.press(keys);
            for (Tick tick = 0; tick < user.lastTick(); tick += 61) {
                user.session().seek(tick);
                QCOMPARE(misplacedLabel(user), "");
            }
        }
    }

    void aDedicatedServerSaysThatItShowsNothingAndOffersAClient()
    {
        TestWindow user;
        user.openRun("shield-hits");
        user.goTo(66);
        QVERIFY(selectedPane(user).scene.bubbles.empty());
        QCOMPARE(selectedPane(user).captions.text(PaneCaptions::Offer), "View on c1");
        QVERIFY(!selectedPane(user).captions.box(PaneCaptions::NoEffects).isEmpty());

        const QPointF offer = selectedPane(user).captions.box(PaneCaptions::Offer).center();
        user.click(&user.viewport(), offer.toPoint() + selectedPane(user).rect.topLeft());
        QCOMPARE(user.session().view().machine, "c1");
        QVERIFY(selectedPane(user).captions.box(PaneCaptions::NoEffects).isEmpty());
        QCOMPARE(selectedPane(user).scene.bubbles.size(), 1);
        QVERIFY(selectedPane(user).scene.bubbles.front().flash > 0);
    }

    void theExplosionIsHugeAndTheSameEachTime()
    {
        TestWindow user;
        user.openRun("crew-survived");
        user.press("C H");
        user.viewport().setAlwaysSmooth(true);
        user.goTo(470);
        QVERIFY(fieryShare(user) < 0.02);
        user.goTo(505);
        QVERIFY2(fieryShare(user) > 0.2, qPrintable(QString::number(fieryShare(user))));
        const QImage first = user.viewport().grab().toImage();
        user.goTo(590);
        QVERIFY(user.viewport().grab().toImage() != first);
        user.goTo(505);
        QVERIFY(user.viewport().grab().toImage() == first);
    }

    void aRocketLeavesAPathAndBursts()
    {
        TestWindow user;
        user.folder().write("rocket.toml", R"(duration = 4
client = [{name = "c1"}]
walker = [{name = "a", position = [-60, 0, 0], yaw = 90, loadout = [0, 0, 2, 0, 0], gunner = "c1"}, {name = "b"}]
action = [{at = 1, do = "fire", walker = "a", hardpoint = 2, target = "b"}])");
        user.openRun("rocket.toml");
        user.clickRow("sceneList", "b");
        user.press("C");
        const EntityInfo& rocket = *std::ranges::find(user.session().recording().entities(), true, &EntityInfo::isShot);
        const auto countAt = [&user](Tick tick, Primitive primitive, Shape::Finish finish) {
            user.session().seek(tick);
            return std::ranges::count_if(selectedPane(user).scene.shapes, [&](const Shape& shape) {
                return shape.primitive == primitive && shape.finish == finish;
            });
        };
        QCOMPARE(countAt(rocket.ticks.first - 1, Primitive::Cylinder, Shape::Puff), 0);
        QCOMPARE(countAt(rocket.ticks.first - 1, Primitive::Sphere, Shape::Lamp), 0);
        QVERIFY(countAt(rocket.ticks.last + 5, Primitive::Cylinder, Shape::Puff) > 3);
        QVERIFY(countAt(rocket.ticks.last + 5, Primitive::Sphere, Shape::Lamp) > 3);
        QCOMPARE(countAt(user.lastTick(), Primitive::Cylinder, Shape::Puff), 0);
    }

    void theViewsFollowTheEntitysHeading()
    {
        TestWindow user;
        user.folder().write("turn.toml", R"(duration = 4
client = [{name = "c1"}]
walker = [{name = "a", yaw = 90, driver = "c1"}]
action = [{at = 0.5, do = "drive", walker = "a", throttle = 0.5, steer = 1}])");
        user.openRun("turn.toml");
        // Returns the direction to the eye in the walker's frame.
        const auto toEye = [&user] {
            const Scene& scene = selectedPane(user).scene;
            return scene.targets.front().root.toLocal(scene.projection.eye()).horizontal().normalised();
        };
        for (const auto& [key, side] : {std::pair("5", axisZ), {"6", axisX}, {"7", -axisZ}}) {
            user.press(key);
            QVERIFY2(toEye().dot(side) > 0.99F, key);
        }
        const Vec3 rightBefore = selectedPane(user).scene.projection.right();
        user.goTo(user.lastTick());
        QVERIFY(toEye().dot(-axisZ) > 0.99F && selectedPane(user).scene.projection.right().dot(rightBefore) < 0.9F);

        const QString closeUp = gridScaleOf(selectedPane(user).scene);
        user.wheel(&user.viewport(), user.viewport().rect().center(), -20);
        QVERIFY(closeUp.startsWith("grid ") && gridScaleOf(selectedPane(user).scene) != closeUp);
    }
};

WALKERSCOPE_WINDOW_TEST(FaultViewTest)

} // namespace walkerscope::test::faultViewTest

#include "FaultViewTest.moc"
