"""The seven rules of betting in plain Python, to hold the table to."""

import naive3
from cardtable.zhajinhua import Betting


class Hand:
    """One hand. An action is a tuple of kind, stake and opponent."""

    def __init__(self, players, chips, cards, rules, betting):
        self.order, self.cards, self.rules, self.betting = list(players), cards, rules, betting
        self.chips = {name: stack - betting.ante * (name in players) for name, stack in chips.items()}
        self.pot, self.live, self.seen = betting.ante * len(players), list(players), set()
        self.stakes = [stake * betting.ante for stake in betting.stakes]
        self.stake, self.round, self.turn, self.asker, self.winners = self.stakes[0], 1, players[0], None, ()
        self.known = {name: set() for name in chips}
        self.known_at_end = {name: set() for name in chips}
        self.public = set()

    def price(self, player, stake):
        return stake * (2 if player in self.seen else 1)

    def may_look(self, player):
        return player not in self.seen and self.round > self.betting.blind_rounds

    def opponents(self, player):
        others, style = [name for name in self.live if name != player], self.betting.compare
        if self.round < self.betting.compare_from or self.round <= self.betting.blind_rounds:
            return []
        if style == "anyone":
            return others
        if len(others) == 1:
            return [] if player in self.seen and others[0] not in self.seen else others
        before = self.live[self.live.index(player) - 1]
        return [before] if style == "sideshow" and {player, before} <= self.seen else []

    def offers(self):
        player = self.turn
        if player is None:
            return {}
        if self.asker is not None:
            return {(kind, None, None): 0 for kind in ("accept", "refuse", "fold")}
        price, higher = self.price(player, self.stake), [stake for stake in self.stakes if stake > self.stake]
        costs = {("fold", None, None): 0, ("call", None, None): price}
        if self.may_look(player):
            costs["look", None, None] = 0
        for stake in higher if self.betting.jumps else higher[:1]:
            costs["raise", stake, None] = self.price(player, stake)
        for other in self.opponents(player):
            costs["compare", None, other] = price * self.betting.compare_cost
        if self.betting.all_in and self.chips[player] < price:
            costs["all_in", None, None] = self.chips[player]
        return {action: cost for action, cost in costs.items() if cost <= self.chips[player]}

    def best(self, players):
        return [players[seat] for seat in naive3.winners([self.cards[name] for name in players], self.rules)]

    def compare(self, challenger, other):
        self.live.remove(other if self.best([challenger, other]) == [challenger] else challenger)
        known = self.known if self.betting.compare == "sideshow" else self.known_at_end
        known[challenger].add(other)
        known[other].add(challenger)

    def play(self, player, action):
        kind, stake, other = action
        if player == self.turn:
            cost = self.offers()[action]
            self.chips[player] -= cost
            self.pot += cost
        owner, were_live = self.turn if self.asker is None else self.asker, list(self.live)
        if kind == "look":
            return self.seen.add(player)
        if kind == "raise":
            self.stake = stake
        elif kind == "fold":
            self.live.remove(player)
        elif kind == "compare" and self.betting.compare == "sideshow" and len(self.live) > 2:
            self.asker, self.turn = player, other
            return
        elif kind in ("compare", "accept"):
            self.compare(owner, player if kind == "accept" else other)
        elif kind == "all_in":
            wins = all(self.best([player, name]) == [player] for name in self.live if name != player)
            self.live = [name for name in self.live if (name == player) == wins]
        if len(self.live) == 1:
            self.finish(self.live, [] if kind == "fold" else were_live)
        elif player in (self.turn, owner):
            self.pass_turn(owner)

    def pass_turn(self, owner):
        self.asker, seat, limit = None, self.order.index(owner) + 1, self.betting.pot_limit
        round_ = self.round + (not set(self.order[seat:]) & set(self.live))
        if round_ > self.betting.max_rounds or (limit and self.pot >= limit * self.betting.ante):
            return self.finish(self.best(self.live), self.live)
        self.round = round_
        self.turn = next(name for name in self.order[seat:] + self.order if name in self.live)

    def finish(self, winners, shown):
        share, odd = divmod(self.pot, len(winners))
        for place, name in enumerate(winners):
            self.chips[name] += share + (place < odd)
        self.pot, self.turn, self.winners, self.public = 0, None, tuple(winners), set(shown)

    def may_know(self, player):
        """Whose cards `player` may know; None is a spectator."""
        if player not in self.order:
            return set(self.public)
        if self.turn is None:
            return self.public | self.known[player] | self.known_at_end[player] | {player}
        return self.known[player] | ({player} & self.seen)


def random_betting(generator):
    return Betting(
        ante=generator.choice([1, 1, 2, 7]),
        stakes=sorted(generator.sample(range(1, 12), generator.randint(1, 5))),
        jumps=generator.random() < 0.5,
        compare=generator.choice(["anyone", "last_two", "sideshow"]),
        compare_from=generator.randint(1, 3),
        compare_cost=generator.randint(1, 3),
        blind_rounds=generator.choice([0, 0, 0, 1, 2]),
        max_rounds=generator.choice([1, 2, 5, 20]),
        pot_limit=generator.choice([None, None, 1, 30, 200]),
        all_in=generator.random() < 0.6,
    )
