/* A Battleship bot to build on: edit Shooter, start, aim, observe and place.
 *
 *   cc -O2 -o mine mine.c
 *   bataille check ./mine
 *
 * A cell is a number: row * width + column. Many games are open at once, so keep a game's state in its Shooter,
 * never in a global. Print to stderr only. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CELLS 10000
#define MAX_SHIPS 100

static struct {
  int width, height, cells, ships, fleet[MAX_SHIPS];
  char touching[16], feedback[16];
} rules;

typedef enum { MISS, HIT, SUNK, REPEAT } Outcome;
typedef struct { uint64_t state; } Random;
typedef struct { int start, vertical; } Place;

int below(Random *random, int bound);                  /* from 0 to bound - 1; never use rand() */
int step(int cell, int down, int right);               /* the cell so far from another, or -1 off the board */
const char *param(const char *name, const char *otherwise); /* from ./mine:depth=3 */
void random_layout(Random *random, Place layout[]);

/* One game. This one fires at random, and all round each hit. */
typedef struct {
  int count;
  char played[MAX_CELLS];
  short waiting[5 * MAX_CELLS]; /* The last one goes first. */
} Shooter;

static void start(Shooter *self, Random *random) {
  memset(self->played, 0, (size_t)rules.cells);
  for (int cell = 0; cell < rules.cells; cell++) {
    int at = below(random, cell + 1);
    self->waiting[cell] = self->waiting[at];
    self->waiting[at] = (short)cell;
  }
  self->count = rules.cells;
}

static int aim(Shooter *self, Random *random) {
  int cell;
  (void)random;
  do cell = self->waiting[--self->count];
  while (self->played[cell]);
  return cell;
}

/* `ship` is an index into the fleet, or -1 where the feedback names none. */
static void observe(Shooter *self, int cell, Outcome outcome, int ship) {
  int sides[] = {step(cell, -1, 0), step(cell, 0, 1), step(cell, 1, 0), step(cell, 0, -1)};
  (void)ship;
  self->played[cell] = 1;
  if (outcome == MISS) return;
  for (int side = 0; side < 4; side++)
    if (sides[side] >= 0) self->waiting[self->count++] = (short)sides[side];
}

/* Hides a fleet, in a tournament or with --placement. Each ship goes right or down from its start. */
static void place(Random *random, Place layout[]) { random_layout(random, layout); }

/* ---- The rest talks to bataille. To learn over a match, see "Protocol 2" in its manual. ---- */

#define GAMES_AT_ONCE 256
#define MAX_PARAMS 64
#define MAX_MESSAGE 4096

static struct { Shooter shooter; Random random; int aimed; } slots[GAMES_AT_ONCE];
static char params[MAX_PARAMS][MAX_MESSAGE];
static int param_count;

/* Knuth's MMIX generator, whose high bits are the good ones. */
int below(Random *random, int bound) {
  random->state = random->state * 6364136223846793005u + 1442695040888963407u;
  return (int)(((random->state >> 32) * (uint64_t)bound) >> 32);
}

int step(int cell, int down, int right) {
  int row = cell / rules.width + down, column = cell % rules.width + right;
  return row < 0 || row >= rules.height || column < 0 || column >= rules.width ? -1 : row * rules.width + column;
}

const char *param(const char *name, const char *otherwise) {
  size_t length = strlen(name);
  for (int at = 0; at < param_count; at++)
    if (!strncmp(params[at], name, length) && params[at][length] == '=') return params[at] + length + 1;
  return otherwise;
}

static int cell_of(Place ship, int along) { return step(ship.start, along * ship.vertical, along * !ship.vertical); }

/* Draws ship after ship until each fits, and starts again if one never does. */
void random_layout(Random *random, Place layout[]) {
  static char closed[MAX_CELLS];
  int reach = !strcmp(rules.touching, "none") ? 2 : !strcmp(rules.touching, "corners");
  for (int ship = 0, draws = 0; ship < rules.ships; draws++) {
    if (draws % 100000 == 0) ship = 0, memset(closed, 0, (size_t)rules.cells);
    int along = 0, length = rules.fleet[ship];
    layout[ship].start = below(random, rules.cells);
    layout[ship].vertical = below(random, 2);
    while (along < length && cell_of(layout[ship], along) >= 0 && !closed[cell_of(layout[ship], along)]) along++;
    if (along < length) continue;
    while (along-- > 0)
      for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++) {
          int near = step(cell_of(layout[ship], along), down, right);
          if (near >= 0 && abs(down) + abs(right) <= reach) closed[near] = 1;
        }
    ship++;
  }
}

static long long next_number(void) {
  const char *word = strtok(NULL, " ");
  return word ? atoll(word) : -1;
}

static void read_rules(void) {
  rules.width = (int)next_number();
  rules.height = (int)next_number();
  rules.cells = rules.width * rules.height;
  snprintf(rules.touching, sizeof rules.touching, "%s", strtok(NULL, " "));
  snprintf(rules.feedback, sizeof rules.feedback, "%s", strtok(NULL, " "));
  rules.ships = param_count = 0;
  for (int length; (length = (int)next_number()) > 0;) rules.fleet[rules.ships++] = length;
}

static void read_param(const char *from, char *to) {
  for (unsigned code; *from; to++)
    if (*from == '%' && sscanf(from + 1, "%2x", &code) == 1) *to = (char)code, from += 3;
    else *to = *from++;
  *to = 0;
}

static void print_layout(Random random) {
  Place layout[MAX_SHIPS];
  place(&random, layout);
  for (int ship = 0; ship < rules.ships; ship++)
    for (int along = 0; along < rules.fleet[ship]; along++)
      printf("%s%d", along ? "," : ship ? "/" : "", cell_of(layout[ship], along));
}

/* Prints one word for one message. */
static void answer(char *message) {
  static const char *outcomes[] = {"miss", "hit", "sunk", "repeat"};
  const char *kind = strtok(message, " ");
  int outcome = 0;
  while (outcome < 4 && strcmp(kind, outcomes[outcome])) outcome++;
  if (outcome < 4 || !strcmp(kind, "start")) {
    int at = (int)next_number();
    if (outcome < 4) {
      observe(&slots[at].shooter, slots[at].aimed, (Outcome)outcome, (int)next_number());
    } else {
      slots[at].random.state = (uint64_t)next_number();
      start(&slots[at].shooter, &slots[at].random);
    }
    printf("%d", slots[at].aimed = aim(&slots[at].shooter, &slots[at].random));
  } else if (!strcmp(kind, "place")) {
    next_number();
    print_layout((Random){(uint64_t)next_number()});
  } else {
    if (!strcmp(kind, "rules")) read_rules();
    if (!strcmp(kind, "param") && param_count < MAX_PARAMS) read_param(strtok(NULL, " "), params[param_count++]);
    fputs("ok", stdout);
  }
}

int main(void) {
  char message[MAX_MESSAGE];
  int mark, length = 0;
  while ((mark = getchar()) != '\n' && mark != EOF) continue;
  printf("protocol 2 games %d shooter placer\n", GAMES_AT_ONCE);
  fflush(stdout);
  while ((mark = getchar()) != EOF) {
    if (mark != ';' && mark != '\n') {
      if (length < MAX_MESSAGE - 1) message[length++] = (char)mark;
      continue;
    }
    message[length] = 0;
    length = 0;
    answer(message);
    putchar(mark == ';' ? ' ' : '\n');
    if (mark == '\n') fflush(stdout);
  }
  return 0;
}
