-- Religion and great people.
local L = LongGame
local add, id, need, null, orders, views = L.add, L.id, L.need, L.null, L.orders, L.views

function L.has_met(player)
  return player == L.me() or L.player():GetDiplomacy():HasMet(player)
end

function L.free_beliefs(for_pantheon)
  local religions, ours = Game.GetReligion(), L.player():GetReligion():GetReligionTypeCreated()
  return L.ids("Beliefs", "BeliefType", function(row)
    return (row.BeliefClassType == "BELIEF_CLASS_PANTHEON") == for_pantheon
      and not religions:IsInSomePantheon(row.Index)
      and not religions:IsInSomeReligion(row.Index)
      and (for_pantheon or ours == -1 or not religions:IsTooManyForReligion(row.Index, ours))
  end)
end

local function most_religions()
  for row in GameInfo.Map_GreatPersonClasses() do
    local is_this_size = row.MapSizeType == GameInfo.Maps[Map.GetMapSize()].MapSizeType
    if is_this_size and row.GreatPersonClassType == "GREAT_PERSON_CLASS_PROPHET" then
      return row.MaxWorldInstances
    end
  end
  return 0
end

function views.faiths()
  local religions, ours, founded = Game.GetReligion(), L.player():GetReligion(), {}
  for _, faith in ipairs(religions:GetReligions()) do
    if L.religion(faith.Religion) ~= null and religions:HasBeenFounded(faith.Religion) then
      local beliefs = {}
      for _, belief in ipairs(faith.Beliefs) do
        add(beliefs, id("Beliefs", "BeliefType", belief))
      end
      local founder = L.has_met(faith.Founder) and faith.Founder or -1
      add(founded, { religion = L.religion(faith.Religion), founder = founder, beliefs = beliefs })
    end
  end
  return {
    founded = founded,
    may_found = ours:GetReligionTypeCreated() == -1 and ours:GetNumBeliefsEarned() > 0,
    places_left = most_religions() - #founded,
    free_religions = L.ids("Religions", "ReligionType", function(row)
      return not row.Pantheon and not row.RequiresCustomName and not religions:HasBeenFounded(row.Index)
    end),
    free_beliefs = L.free_beliefs(false),
  }
end

function views.congregations()
  local cities, holy = {}, {}
  for _, player in ipairs(PlayerManager.GetWasEverAliveMajorIDs()) do
    local religion = Players[player]:GetReligion()
    local city = religion:GetReligionTypeCreated() ~= -1 and CityManager.GetCity(religion:GetHolyCityID())
    if city then
      holy[L.at(city)] = true
    end
  end
  L.each_city(function(city, owner)
    local at, followers = L.at(city), L.map()
    if owner == L.me() or L.sees(at) then
      for _, flock in ipairs(city:GetReligion():GetReligionsInCity() or {}) do
        if L.religion(flock.Religion) ~= null and flock.Followers > 0 then
          followers[L.religion(flock.Religion)] = flock.Followers
        end
      end
      local view = L.banner(city)
      view.owner, view.followers, view.pressure, view.holy = owner, followers, L.map(), holy[at] == true
      add(cities, view)
    end
  end)
  return cities
end

local function choice_of(key, row)
  return { [key] = row.Hash, [PlayerOperations.PARAM_INSERT_MODE] = PlayerOperations.VALUE_EXCLUSIVE }
end

function orders.choose_pantheon(order)
  need(L.player():GetReligion():CanCreatePantheon(), "You have a pantheon, or lack the faith for one.")
  need(L.has(L.free_beliefs(true), order.belief), "That is no free pantheon belief. See get_pantheon_beliefs.")
  return L.request(
    PlayerOperations.FOUND_PANTHEON,
    choice_of(PlayerOperations.PARAM_BELIEF_TYPE, GameInfo.Beliefs[order.belief])
  )
end

function L.belief_adder(belief, class)
  local row = L.row("Beliefs", belief)
  local fits = L.has(L.free_beliefs(false), belief) and (not class or row.BeliefClassType == "BELIEF_CLASS_" .. class)
  need(fits, belief .. " cannot be taken for that. See get_religion_beliefs.")
  return L.request(PlayerOperations.ADD_BELIEF, choice_of(PlayerOperations.PARAM_BELIEF_TYPE, row))
end

function orders.found_religion(order)
  local faiths = views.faiths()
  need(faiths.may_found, "Activate a great prophet first.")
  need(L.has(faiths.free_religions, order.religion), "That religion is not free.")
  local follower, founder =
    L.belief_adder(order.follower_belief, "FOLLOWER"), L.belief_adder(order.founder_belief, "FOUNDER")
  local parameters = choice_of(PlayerOperations.PARAM_RELIGION_TYPE, GameInfo.Religions[order.religion])
  return function()
    UI.RequestPlayerOperation(L.me(), PlayerOperations.FOUND_RELIGION, parameters)
    follower()
    founder()
  end
end

local function person_of(entry)
  return id("GreatPersonIndividuals", "GreatPersonIndividualType", entry.Individual)
end

-- What each great person who is or has been on offer does.
function views.gifts()
  local people, gifts = Game.GetGreatPeople(), L.map()
  for _, timeline in ipairs({ people:GetPastTimeline(), people:GetTimeline() }) do
    for _, entry in ipairs(timeline) do
      if person_of(entry) ~= null then
        gifts[person_of(entry)] = L.text(entry.ActionEffectText) .. " " .. L.text(entry.PassiveEffectText)
      end
    end
  end
  return gifts
end

function views.candidates()
  local people, me, candidates = Game.GetGreatPeople(), L.me(), {}
  local points = L.player():GetGreatPeoplePoints()
  for _, entry in ipairs(people:GetTimeline()) do
    if person_of(entry) ~= null and not entry.Claimant then
      local prices, rivals, earned = L.map(), L.map(), math.floor(points:GetPointsTotal(entry.Class))
      for _, currency in ipairs({ "gold", "faith" }) do
        local price = people:GetPatronizeCost(me, entry.Individual, L.yield_of(currency))
        -- What cannot be bought at all has a price beyond reach.
        prices[currency] = price > 0 and price < 1e6 and price or nil
      end
      for _, rival in ipairs(PlayerManager.GetAliveMajorIDs()) do
        if rival ~= me and L.has_met(rival) then
          rivals[rival] = math.floor(Players[rival]:GetGreatPeoplePoints():GetPointsTotal(entry.Class))
        end
      end
      add(candidates, {
        person = person_of(entry),
        cost = entry.Cost,
        points = earned,
        rate = points:GetPointsPerTurn(entry.Class),
        prices = prices,
        passed = earned >= entry.Cost and not people:CanRecruitPerson(me, entry.Individual),
        rivals = rivals,
      })
    end
  end
  return candidates
end

function orders.recruit(order)
  local people, person = Game.GetGreatPeople(), L.row("GreatPersonIndividuals", order.person).Index
  local parameters = { [PlayerOperations.PARAM_GREAT_PERSON_INDIVIDUAL_TYPE] = person }
  if not order.currency then
    need(people:CanRecruitPerson(L.me(), person), "You cannot recruit that person now. See get_great_people.")
    return L.request(PlayerOperations.RECRUIT_GREAT_PERSON, parameters)
  end
  parameters[PlayerOperations.PARAM_YIELD_TYPE] = L.yield_of(order.currency)
  need(people:CanPatronizePerson(L.me(), person, L.yield_of(order.currency)), "You cannot pay for that person now.")
  return L.request(PlayerOperations.PATRONIZE_GREAT_PERSON, parameters)
end

function orders.pass_over(order)
  local person = L.row("GreatPersonIndividuals", order.person).Index
  need(Game.GetGreatPeople():CanRejectPerson(L.me(), person), "You can pass only on one whom you could recruit.")
  return L.request(
    PlayerOperations.REJECT_GREAT_PERSON,
    { [PlayerOperations.PARAM_GREAT_PERSON_INDIVIDUAL_TYPE] = person }
  )
end
