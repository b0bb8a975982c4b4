#include "space.h"

#include <stdio.h>
#include <unistd.h>

#include <chipmunk/chipmunk_structs.h>

struct Space {
	cpSpace *space;
	cpBody *bodies; // the moving ones, side by side for the cache's sake
	cpShape **shapes;
	int moving, still, added;
	bool across, spins;

	const State *states; // only during a step
	Sum touches;
};

// place writes the fields itself: the setters, and Chipmunk's own integrator,
// would work out a sine and a cosine each, even for a body that never turns.
static void place(const Space *s, cpBody *body, const State *at) {
	cpVect rot = s->spins ? cpvforangle(at->angle) : cpv(1, 0);
	body->p = at->pos;
	body->v = at->vel; // the tree stretches its boxes along it
	body->a = at->angle;
	body->transform = cpTransformNewTranspose(rot.x, -rot.y, at->pos.x, rot.y, rot.x, at->pos.y);
}

// follow stands in for the integrator, so that moving takes no pass of its own.
static void follow(cpBody *body, cpFloat dt) {
	const Space *s = body->userData;
	place(s, body, &s->states[body - s->bodies]);
}

// touch returns false, which keeps the pair from the solver.
static cpBool touch(cpArbiter *arb, cpSpace *space, cpDataPointer data) {
	Space *s = data;
	cpVect normal = cpArbiterGetNormal(arb);
	s->touches.count++;
	s->touches.total -= cpArbiterGetDepth(arb, 0) * (cpfabs(normal.x) + cpfabs(normal.y));
	return cpFalse;
}

// new_quiet_space sends the banner of a debug build to standard error, clear of the table.
static cpSpace *new_quiet_space(void) {
	int out = dup(STDOUT_FILENO);
	dup2(STDERR_FILENO, STDOUT_FILENO);
	cpSpace *space = cpSpaceNew();
	fflush(stdout);
	dup2(out, STDOUT_FILENO);
	close(out);
	return space;
}

Space *space_new(int moving, int still, bool across, bool spins) {
	Space *s = malloc(sizeof *s);
	*s = (Space){
		.space = new_quiet_space(),
		.bodies = calloc(moving, sizeof(cpBody)),
		.shapes = calloc(moving + still, sizeof(cpShape *)),
		.moving = moving, .still = still, .across = across, .spins = spins,
	};
	cpSpaceSetIterations(s->space, 1);
	cpSpaceSetCollisionPersistence(s->space, 1); // no solver needs the pairs that parted
	// All shapes have collision type 0. The default handler would also look up wildcards.
	cpCollisionHandler *handler = cpSpaceAddCollisionHandler(s->space, 0, 0);
	handler->preSolveFunc = touch;
	handler->userData = s;
	return s;
}

// space_use_hash sizes the two tables apart, as every step clears all of the moving one.
void space_use_hash(Space *s, double cell, int slots_per_body) {
	cpSpaceUseSpatialHash(s->space, cell, slots_per_body * s->moving);
	cpSpaceHashResize((cpSpaceHash *)s->space->staticShapes, cell, slots_per_body * s->still + 1);
}

static cpBody *add_body(Space *s, const State *at) {
	cpBody *body = cpBodyInit(&s->bodies[s->added], 0, 0);
	cpBodySetType(body, CP_BODY_TYPE_KINEMATIC);
	cpBodySetUserData(body, s);
	cpBodySetPositionUpdateFunc(body, follow);
	place(s, body, at);
	return cpSpaceAddBody(s->space, body);
}

static cpShape *new_shape(cpBody *body, cpTransform t, const cpVect *points, int count, double radius) {
	switch (count) {
	case 0:
		return cpCircleShapeNew(body, radius, cpTransformPoint(t, cpvzero));
	case 2:
		return cpSegmentShapeNew(body, cpTransformPoint(t, points[0]), cpTransformPoint(t, points[1]), radius);
	default:
		return cpPolyShapeNew(body, count, points, t, radius);
	}
}

static cpShapeFilter filter_for(int type) {
	return cpShapeFilterNew(CP_NO_GROUP, 1 << type, 1 << (1 - type));
}

// space_add takes the moving bodies first. The still ones share the static body.
void space_add(Space *s, const State *at, int type, const cpVect *points, int count, double radius) {
	cpShape *shape = s->added < s->moving
		? new_shape(add_body(s, at), cpTransformIdentity, points, count, radius)
		: new_shape(cpSpaceGetStaticBody(s->space), cpTransformRigid(at->pos, at->angle), points, count, radius);
	if (s->across) {
		cpShapeSetFilter(shape, filter_for(type));
	}
	s->shapes[s->added++] = cpSpaceAddShape(s->space, shape);
}

void space_balance_trees(Space *s) {
	cpBBTreeOptimize(s->space->staticShapes);
	cpBBTreeOptimize(s->space->dynamicShapes);
}

Sum space_step(Space *s, const State *states, const int32_t *replaced, int count, double dt) {
	// A replacement reuses the body and the shape's memory, as a pool would.
	for (int k = 0; k < count; k++) {
		int i = replaced[k];
		cpSpaceRemoveShape(s->space, s->shapes[i]);
		place(s, &s->bodies[i], &states[i]);
		cpSpaceAddShape(s->space, s->shapes[i]);
	}
	s->touches = (Sum){0};
	s->states = states;
	cpSpaceStep(s->space, dt);
	s->states = NULL;
	return s->touches;
}

// space_cast takes an origin and a delta for each ray, and finds the nearest shape of type 1.
Sum space_cast(Space *s, const cpVect *rays, int count) {
	Sum hits = {0};
	for (int i = 0; i < count; i++) {
		cpVect origin = rays[2 * i], end = cpvadd(origin, rays[2 * i + 1]);
		cpSegmentQueryInfo hit;
		if (cpSpaceSegmentQueryFirst(s->space, origin, end, 0, filter_for(0), &hit)) {
			hits.count++;
			hits.total += hit.alpha;
		}
	}
	return hits;
}

void space_free(Space *s) {
	cpSpaceFree(s->space);
	for (int i = 0; i < s->added; i++) {
		cpShapeFree(s->shapes[i]);
	}
	free(s->shapes);
	free(s->bodies);
	free(s);
}
