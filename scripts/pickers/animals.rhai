// A theme: only animals.

const ANIMALS = `
    ant ape bat bee cat cow dog eel elk fox hen owl pig rat
    bear bird bull crab crow deer duck fish frog goat hawk lamb lion mole seal swan toad wolf worm
    bison camel eagle goose horse hyena koala llama moose mouse otter panda raven robin shark sheep
    skunk sloth snail snake swine tiger trout whale zebra
    badger beaver donkey falcon lizard monkey parrot pigeon rabbit salmon spider turkey turtle walrus
    buffalo chicken dolphin giraffe leopard lobster octopus ostrich penguin elephant kangaroo squirrel
`;

fn pick(words, game) {
    words.among(global::ANIMALS.split())
}
