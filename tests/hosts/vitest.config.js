// The hosts take turns, because each one's build uses every core.
export default {
  test: {
    include: ['tests/hosts/*.test.js'],
    fileParallelism: false,
    reporters: ['verbose'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
};
