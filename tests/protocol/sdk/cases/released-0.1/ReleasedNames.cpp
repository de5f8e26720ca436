// A program that was written against version 0.1: every header of that release, and the names that each declares.
// It is never changed to suit a later version.

#include <walkerscope/Address.h>
#include <walkerscope/Anatomy.h>
#include <walkerscope/Error.h>
#include <walkerscope/Field.h>
#include <walkerscope/Fields.h>
#include <walkerscope/Frame.h>
#include <walkerscope/GamePublisher.h>
#include <walkerscope/Geometry.h>
#include <walkerscope/Header.h>
#include <walkerscope/Messages.h>
#include <walkerscope/Network.h>
#include <walkerscope/Publisher.h>
#include <walkerscope/State.h>
#include <walkerscope/Terrain.h>
#include <walkerscope/Tick.h>
#include <walkerscope/Value.h>

#include <iostream>

namespace released {

using walkerscope::axisX, walkerscope::axisY, walkerscope::axisZ, walkerscope::degrees, walkerscope::lerp,
    walkerscope::nlerp, walkerscope::Quat, walkerscope::radians, walkerscope::Transform, walkerscope::Vec3;
using walkerscope::Beam, walkerscope::BeamStop, walkerscope::beamStopNames, walkerscope::Event, walkerscope::EventId,
    walkerscope::Frame, walkerscope::noWalker, walkerscope::Projectile, walkerscope::Role, walkerscope::Walker,
    walkerscope::WalkerId;
using walkerscope::Bits, walkerscope::Field, walkerscope::FieldId, walkerscope::FieldInfo, walkerscope::FieldScope,
    walkerscope::FieldType, walkerscope::fromBits, walkerscope::TextField, walkerscope::toAxis, walkerscope::toBits,
    walkerscope::builtinFieldCount, walkerscope::textFieldCount, walkerscope::JumpKind, walkerscope::JumpPhase,
    walkerscope::WreckState;
using walkerscope::bitsOf, walkerscope::identical, walkerscope::NamedValue, walkerscope::toText, walkerscope::typeOf,
    walkerscope::Value, walkerscope::valueFromBits, walkerscope::Values;
using walkerscope::bitsPerHardpoint, walkerscope::capsuleHeight, walkerscope::capsuleRadius, walkerscope::Hardpoint,
    walkerscope::hardpointCount, walkerscope::hardpoints, walkerscope::hipHeight, walkerscope::ModuleClass,
    walkerscope::moduleClassNames, walkerscope::seatCount, walkerscope::seatNames, walkerscope::slotMask,
    walkerscope::slotOf, walkerscope::torsoCentre;
using walkerscope::Control, walkerscope::Refusal, walkerscope::Reply, walkerscope::Request, walkerscope::RunState,
    walkerscope::Status, walkerscope::Subscribe, walkerscope::ControlRequest, walkerscope::Publisher,
    walkerscope::PublisherOptions, walkerscope::GameOptions, walkerscope::GamePublisher, walkerscope::Watched;
using walkerscope::defaultAddress, walkerscope::isLocalAddress, walkerscope::mayTakeControl,
    walkerscope::normaliseAddress, walkerscope::Error, walkerscope::Network;
using walkerscope::Expectation, walkerscope::Header, walkerscope::Module, walkerscope::ModuleKind,
    walkerscope::moduleKindNames, walkerscope::Part, walkerscope::Primitive, walkerscope::primitiveNames,
    walkerscope::protocolVersion, walkerscope::TuningValue, walkerscope::Terrain;
using walkerscope::RotationField, walkerscope::seatFields, walkerscope::State, walkerscope::VectorField,
    walkerscope::allTicks, walkerscope::formatTime, walkerscope::maxTick, walkerscope::parseTick, walkerscope::Tick,
    walkerscope::TickRange;
namespace fields = walkerscope::fields;

Header header()
{
    const Part part{.primitive = Primitive::Cone, .centre = axisY, .size = axisX + axisZ};
    Header header;
    header.title = "released";
    header.terrain = {.side = 0, .spacing = 8, .heights = {}};
    header.depots = {torsoCentre};
    header.modules = {{.id = "gun",
                       .label = "Gun",
                       .moduleClass = ModuleClass::Arm,
                       .index = 3,
                       .kind = ModuleKind::Gun,
                       .weight = 1,
                       .swapTime = 2,
                       .leftShape = {part},
                       .rightShape = {part}}};
    header.tuning = {{.key = "jump.cooldown", .numbers = {2}, .unit = "s", .given = true}};
    header.expectations = {{.name = "fuel",
                            .mode = Expectation::Mode::Always,
                            .condition = "jump.fuel >= 0",
                            .walker = "atlas",
                            .machine = "server",
                            .ticks = allTicks}};
    return header;
}

Frame frame()
{
    Walker walker{.id = 7, .name = "atlas", .team = "blue", .state = {}};
    walker.state.set(fields::loadout::word, 3);
    walker.state.set(fields::jump::phase, JumpPhase::Burn);
    walker.state.set(fields::wreck::state, WreckState::Intact);
    walker.state.set(fields::body::position, Vec3{1, 2, 3});
    walker.state.set(seatFields[0], "c1");
    return {.machine = "server",
            .tick = 60,
            .role = Role::Server,
            .state = {},
            .walkers = {walker},
            .events = {{.id = {"server", 1},
                        .tick = 60,
                        .kind = "horn",
                        .walker = 7,
                        .cause = {},
                        .values = Values().add("loud", true)}},
            .projectiles = {{.id = 1, .shooter = 7, .rocket = true, .position = axisX, .velocity = axisZ}},
            .beams = {{.shooter = 7,
                       .target = noWalker,
                       .stop = BeamStop::Bubble,
                       .origin = axisX,
                       .end = axisZ,
                       .distance = 1,
                       .firedTick = 60}}};
}

} // namespace released

int main()
{
    using namespace released;
    Publisher publisher({.address = "inproc://released",
                         .allowRemote = false,
                         .backlogBytes = 1 << 20,
                         .network = Network(),
                         .farewell = {}});
    publisher.beginRun(header(), RunState::Running);
    publisher.publish(frame());

    GamePublisher game({.machine = "c1", .address = "inproc://game", .replicated = {"ammo"}, .allowedLag = 1});
    game.walker(WalkerId{7}, "atlas", "blue").watch("ammo", 40);
    game.machine().set(fields::link::latency, 80);
    const EventId horn = game.event("horn", noWalker, Values(), EventId());
    game.publish(0);
    game.remove(7);
    game.end();

    const Frame sent = frame();
    const Header run = header();
    const int index = slotOf(sent.walker(7)->state.orZero(fields::loadout::word), 0);
    std::cout << run.module(0, index)->label << ' ' << hardpoints[0].name << ' ' << formatTime(sent.tick, run.tickRate)
              << ' ' << horn.text() << ' ' << (FieldInfo().scope == FieldScope::Walker) << '\n';
}
