#include <stdbool.h>
#include <stdint.h>

#include <chipmunk/chipmunk.h>

// State has the layout of scene.State.
typedef struct {
	cpVect pos, vel;
	double angle, spin;
} State;

// Sum counts touching pairs or ray hits, and adds up what was read from them.
typedef struct {
	int count;
	double total;
} Sum;

typedef struct Space Space;

Space *space_new(int moving, int still, bool across, bool spins);
void space_use_hash(Space *s, double cell, int slots_per_body);
void space_add(Space *s, const State *at, int type, const cpVect *points, int count, double radius);
void space_balance_trees(Space *s);
Sum space_step(Space *s, const State *states, const int32_t *replaced, int count, double dt);
Sum space_cast(Space *s, const cpVect *rays, int count);
void space_free(Space *s);
