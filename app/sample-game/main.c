/* A small roguelike whose companions and monsters think with Nerve. This is its loop; brains.c is the example. */
#include "autoplay.h"
#include "brains.h"
#include "screen.h"
#include "terminal.h"

#include <stdio.h>

enum { glance = 10 }; /* the milliseconds between calls on the editor while the game waits */

typedef struct Play {
    Options options;
    Game game;
    Brains* brains;
    Editor editor;
    bool awaitsEditor;
    bool quit;
    TileSet explored;
} Play;

static void show(Play* play) {
    const char* hint = "arrows, hjkl and yubn, or 1-9: move and attack   .: wait   c: capture   q: quit";
    if (isOver(&play->game))
        hint = isWon(&play->game) ? "You have won.   c: capture   q: quit" : "You are dead.   c: capture   q: quit";
    else if (play->editor == editorPausing)
        hint = "Paused by the editor.   c: capture   q: quit";
    else if (play->awaitsEditor)
        hint = "Waiting for the editor.   q: quit";
    if (!play->options.automatic)
        draw(&play->game, &play->explored, hint);
}

/* Whether a turn may be taken. */
static bool heedEditor(Play* play) {
    const Editor before = play->editor;
    const unsigned told = play->game.told;
    play->editor = serveEditor(play->brains);
    if (before == editorAbsent && play->editor != editorAbsent)
        tell(&play->game, "link attached");
    if (before != editorPausing && play->editor == editorPausing)
        tell(&play->game, "link paused");
    if (before == editorPausing && play->editor == editorAttached)
        tell(&play->game, "link resumed");
    if (before != editorAbsent && play->editor == editorAbsent)
        tell(&play->game, "link alone");
    play->awaitsEditor = play->awaitsEditor && play->editor == editorAbsent;
    if (play->game.told != told)
        show(play);
    return play->editor != editorPausing && !play->awaitsEditor;
}

static bool directionOf(int key, Tile* direction) {
    /* In the order of the number pad. */
    static const int letters[9] = {'b', 'j', 'n', 'h', '.', 'l', 'y', 'k', 'u'};
    static const int others[9] = {-1, keyDown, -1, keyLeft, ' ', keyRight, -1, keyUp, -1};
    for (int i = 0; i < 9; ++i)
        if (key == '1' + i || key == letters[i] || key == others[i]) {
            *direction = (Tile){i % 3 - 1, 1 - i / 3};
            return true;
        }
    return false;
}

static void captureOnKey(Play* play) {
    const char* path = play->options.capture;
    const char* failure = path ? writeCapture(play->brains, path) : "start the game with --capture FILE";
    if (failure)
        tell(&play->game, "no capture: %s", failure);
    else
        tell(&play->game, "captured in %s", path);
}

/* False if no step has been asked for yet. A step into a wall costs no turn. */
static bool askPlayer(Play* play, Tile* direction) {
    const int key = readKey(glance);
    const Tile at = play->game.actors[playerSlot].at;
    play->quit = key == 'q' || key == keyEnd;
    if (key == 'c')
        captureOnKey(play);
    if (key == 'c' || key == keyRedraw)
        show(play);
    return directionOf(key, direction) && isFloor((Tile){at.x + direction->x, at.y + direction->y});
}

static void takeTurn(Play* play, Tile direction) {
    movePlayer(&play->game, direction);
    think(play->brains);
    finishTurn(&play->game);
    show(play);
    for (int left = play->options.delay; left > 0 && !isAskedToStop(); left -= glance) {
        heedEditor(play);
        sleepFor(left < glance ? left : glance);
    }
}

static void loop(Play* play) {
    const bool automatic = play->options.automatic;
    while (!play->quit && !isAskedToStop() && play->game.turn != play->options.turns &&
           !(automatic && isOver(&play->game))) {
        Tile direction = automatic ? chooseMove(&play->game) : (Tile){0, 0};
        const bool moves = automatic || askPlayer(play, &direction);
        if (heedEditor(play) && moves && !isOver(&play->game))
            takeTurn(play, direction);
        else if (automatic)
            sleepFor(glance);
    }
    heedEditor(play); /* sends the last turn */
}

static void printMetrics(const Game* game) {
    const Tally* tally = &game->tally;
    printf("{\"won\": %s, \"turns\": %lld, \"deaths\": %d, \"kills\": %d, \"flights\": %d, \"warnings\": %d, "
           "\"waves\": %d, \"health\": %d}\n",
           isWon(game) ? "true" : "false", (long long)game->turn, tally->deaths, tally->kills, tally->flights,
           tally->warnings, tally->waves, game->actors[playerSlot].health);
}

int main(int argc, char** argv) {
    Play play = {.options = readOptions(argc, argv)};
    const Options* options = &play.options;
    startGame(&play.game, options->seed, options->endless);
    play.game.printsMessages = options->automatic && !options->json;
    play.awaitsEditor = options->wait;
    play.brains = openBrains(&play.game, options);

    catchStopSignals();
    if (!options->automatic) {
        openTerminal();
        tell(&play.game, "Clear the dungeon. Ada and Bram follow you, and judge for themselves.");
        show(&play);
    }
    loop(&play);
    closeTerminal();

    if (options->json)
        printMetrics(&play.game);
    const char* failure = options->capture ? writeCapture(play.brains, options->capture) : NULL;
    if (failure)
        fail("%s", failure);
    closeBrains(play.brains);
    return 0;
}
