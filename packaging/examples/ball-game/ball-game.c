/* A ball game for two teams of two, with a server and two clients in one process. It has one netcode bug, which --fixed
 * turns off. docs/your-game.md shows how to find it.
 *
 *     ball-game PROFILE [--fixed] [--fast] [SERVER-ADDRESS C1-ADDRESS C2-ADDRESS] */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <walkerscope/walkerscope.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <time.h>
#endif

enum { TickRate = 60, MatchTicks = 30 * TickRate, PlayerCount = 4, MachineCount = 3, LongestLag = 16 };
/* Entity ids are the same on every machine. The players have ids 1 to 4. */
enum { BallId = 5, PitchId, GoalId };
typedef enum { Covers, Chases, Rests } Role;

static const float halfLength = 24;
static const float halfWidth = 15;
static const float ballRadius = 0.35F;
static const float friction = 0.55F; /* The share of its speed that the ball loses in a second. */
static const char* const playerNames[PlayerCount] = {"blue-1", "blue-2", "red-1", "red-2"};

typedef struct {
    float x, z, vx, vz;
} Ball;

typedef struct {
    float x, z, yaw, stamina;
    Role role;
    int restTicks, sprints;
} Player;

/* The server's game state. The server sends it as a snapshot in every tick. */
typedef struct {
    Player players[PlayerCount];
    Ball ball;
    int kicks;
    int hasBall;      /* Whether this snapshot has the ball. */
    uint64_t ballWhy; /* The server's event that last changed the ball's course. */
} Snapshot;

typedef struct {
    wks_publisher* scope;
    int lag;   /* In ticks. */
    int loses; /* The number of the kick whose snapshot this link loses; 0 for none. */
    Snapshot world;
} Machine;

static void sleepFor(int milliseconds)
{
#ifdef _WIN32
    Sleep(milliseconds);
#else
    const struct timespec time = {0, milliseconds * 1000000L};
    nanosleep(&time, NULL);
#endif
}

/* The game */

static void roll(Ball* ball)
{
    ball->x += ball->vx / TickRate;
    ball->z += ball->vz / TickRate;
    ball->vx *= (fabsf(ball->x) > halfLength && ball->x * ball->vx > 0 ? -1.0F : 1.0F) * (1 - friction / TickRate);
    ball->vz *= (fabsf(ball->z) > halfWidth && ball->z * ball->vz > 0 ? -1.0F : 1.0F) * (1 - friction / TickRate);
}

static float distanceToBall(const Snapshot* world, int player)
{
    return hypotf(world->ball.x - world->players[player].x, world->ball.z - world->players[player].z);
}

static void movePlayer(Snapshot* world, int number)
{
    Player* player = &world->players[number];
    const int mate = number ^ 1;
    const int isNearer =
        distanceToBall(world, number) <= distanceToBall(world, mate) || world->players[mate].role == Rests;
    player->restTicks -= player->restTicks > 0;
    player->role = player->restTicks > 0 ? Rests : isNearer ? Chases : Covers;
    player->sprints = player->role == Chases && player->stamina > (player->sprints ? 20.0F : 60.0F);
    player->stamina = fminf(100, player->stamina + (player->sprints ? -22.0F : 9.0F) / TickRate);

    const float home = number < 2 ? -halfLength : halfLength;
    const float dx = (player->role == Chases ? world->ball.x : (world->ball.x + home) / 2) - player->x;
    const float dz = (player->role == Chases ? world->ball.z : -world->ball.z / 2) - player->z;
    const float distance = hypotf(dx, dz);
    if (player->role == Rests || distance < 0.3F)
        return;
    const float step = (player->sprints ? 6.0F : 3.5F) / TickRate;
    player->x += dx / distance * step;
    player->z += dz / distance * step;
    player->yaw = atan2f(dx, dz) * 57.29578F;
}

static void kick(Machine* server, int number)
{
    Snapshot* world = &server->world;
    const float angle = atan2f(-world->ball.z, (number < 2 ? halfLength : -halfLength) - world->ball.x) +
                        0.7F * sinf(2.4F * (float)++world->kicks);
    const float speed = 12 + 3 * cosf((float)world->kicks);
    world->ball.vx = speed * cosf(angle);
    world->ball.vz = speed * sinf(angle);
    for (int other = 0; other < PlayerCount; ++other)
        world->players[other].restTicks = distanceToBall(world, other) < 6 ? TickRate : 0;

    wks_value_text(server->scope, "player", playerNames[number]);
    wks_value_float(server->scope, "speed", roundf(speed));
    wks_value_vector(server->scope, "position", world->ball.x, ballRadius, world->ball.z);
    world->ballWhy = wks_event(server->scope, BallId, "ball.kicked");
    world->hasBall = 1;
}

static void stepServer(Machine* server, int fixed)
{
    Snapshot* world = &server->world;
    /* The bug: the ball is sent only when its course changes, and snapshots are not reliable. */
    world->hasBall = fixed;
    roll(&world->ball);
    for (int number = 0; number < PlayerCount; ++number) {
        movePlayer(world, number);
        if (world->players[number].role == Chases && distanceToBall(world, number) < 0.8F)
            kick(server, number);
    }
    if (fabsf(world->ball.x) > halfLength && fabsf(world->ball.z) < 4) {
        wks_value_text(server->scope, "team", world->ball.x > 0 ? "blue" : "red");
        wks_value_vector(server->scope, "position", world->ball.x, ballRadius, world->ball.z);
        world->ballWhy = wks_event(server->scope, BallId, "goal");
        world->ball = (Ball){0, 0, 0, 0};
        world->hasBall = 1;
    }
}

static void stepClient(Machine* client, const Snapshot* received)
{
    Snapshot* world = &client->world;
    roll(&world->ball);
    if (received->kicks == client->loses && received->kicks > 0) {
        client->loses = 0;
        return;
    }
    for (int number = 0; number < PlayerCount; ++number) {
        world->players[number] = received->players[number];
        world->players[number].stamina = roundf(received->players[number].stamina);
    }
    if (!received->hasBall)
        return;
    if (received->ballWhy != world->ballWhy) {
        wks_cause(client->scope, "server", received->ballWhy);
        wks_event(client->scope, BallId, "ball.updated");
    }
    world->ball = received->ball;
    world->ballWhy = received->ballWhy;
    world->kicks = received->kicks;
}

/* Reporting to Walkerscope */

static void tellOfStadium(wks_publisher* scope)
{
    for (int number = 0; number < PlayerCount; ++number)
        wks_entity(scope, number + 1, playerNames[number], "player", number < 2 ? "blue" : "red", 0);
    wks_entity(scope, BallId, "ball", "ball", NULL, 0);
    wks_entity(scope, PitchId, "pitch", "pitch", NULL, 0);
    wks_set_vector(scope, PitchId, "body.position", 0, 0, 0);
    for (int side = 0; side < 2; ++side) {
        wks_entity(scope, GoalId + side, side == 0 ? "blue goal" : "red goal", "goal", side == 0 ? "blue" : "red",
                   PitchId);
        wks_set_vector(scope, GoalId + side, "body.position", side == 0 ? -halfLength : halfLength, 0, 0);
    }
    wks_draw(scope, &(wks_shape){"line", .name = "halfway", .at = {0, 0.03F, -halfWidth}, .to = {0, 0.03F, halfWidth},
                                 .color = "green", .layer = "markings"});
}

static void tellOfTick(const Machine* machine, int tick)
{
    wks_publisher* scope = machine->scope;
    for (int number = 0; number < PlayerCount; ++number) {
        const Player* player = &machine->world.players[number];
        const int direction = (int)lroundf(player->yaw / 45 + 8) % 8;
        wks_set_vector(scope, number + 1, "body.position", player->x, 0, player->z);
        wks_set_float(scope, number + 1, "body.yaw", player->yaw);
        wks_set_float(scope, number + 1, "stamina", player->stamina);
        wks_set_int(scope, number + 1, "role", player->role);
        wks_set_bool(scope, number + 1, "sprinting", player->sprints);
        wks_set_int(scope, number + 1, "buttons", direction | (player->role != Rests) << 3 | player->sprints << 4);
    }
    const Ball* ball = &machine->world.ball;
    wks_set_vector(scope, BallId, "body.position", ball->x, ballRadius, ball->z);
    wks_set_bool(scope, BallId, "body.owner", machine->lag == 0);
    wks_set_float(scope, BallId, "speed", hypotf(ball->vx, ball->vz));
    wks_set_int(scope, BallId, "kicks", machine->world.kicks);
    wks_draw(scope, &(wks_shape){"arrow", BallId, "course", .at = {ball->x, ballRadius, ball->z},
                                 .to = {ball->x + ball->vx, ballRadius, ball->z + ball->vz}, .color = "yellow",
                                 .layer = "prediction"});
    wks_publish(scope, tick);
}

int main(int argc, char** argv)
{
    static const char* const names[MachineCount] = {"server", "c1", "c2"};
    const char* addresses[MachineCount] = {"7461", "7462", "7463"};
    int fixed = 0;
    int fast = 0;
    if (argc < 2) {
        fputs("usage: ball-game PROFILE [--fixed] [--fast] [SERVER-ADDRESS C1-ADDRESS C2-ADDRESS]\n", stderr);
        return 2;
    }
    for (int argument = 2, given = 0; argument < argc; ++argument) {
        fixed |= strcmp(argv[argument], "--fixed") == 0;
        fast |= strcmp(argv[argument], "--fast") == 0;
        if (argv[argument][0] != '-' && given < MachineCount)
            addresses[given++] = argv[argument];
    }

    const Snapshot kickOff = {.players = {{-5, 1, 90, 100}, {-12, -6, 90, 100}, {9, -2, -90, 100}, {13, 7, -90, 100}}};
    Machine machines[MachineCount] = {{.lag = 0}, {.lag = 4}, {.lag = 9, .loses = 6}};
    for (int number = 0; number < MachineCount; ++number) {
        Machine* machine = &machines[number];
        machine->world = kickOff;
        machine->scope =
            wks_open(&(wks_options){.machine = names[number], .address = addresses[number], .profile = argv[1]});
        if (!machine->scope) {
            fprintf(stderr, "ball-game: %s\n", wks_error());
            return 2;
        }
        printf("%s is on %s; Ctrl+C quits\n", names[number], wks_address(machine->scope));
        tellOfStadium(machine->scope);
    }
    fflush(stdout);

    static Snapshot underWay[LongestLag];
    for (int tick = 0; tick < MatchTicks; ++tick) {
        stepServer(&machines[0], fixed);
        underWay[tick % LongestLag] = machines[0].world;
        for (int number = 0; number < MachineCount; ++number) {
            if (number > 0 && tick >= machines[number].lag)
                stepClient(&machines[number], &underWay[(tick - machines[number].lag) % LongestLag]);
            tellOfTick(&machines[number], tick);
        }
        if (!fast)
            sleepFor(1000 / TickRate);
    }
    for (int number = 0; number < MachineCount; ++number)
        wks_end(machines[number].scope);
    /* A viewer that attaches late still gets the whole match. */
    for (;;)
        sleepFor(500);
}
