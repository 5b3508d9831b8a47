// Node 20 lacks this, which every supported Chrome has.
Promise.withResolvers ??= <T>() => {
  const resolvers = {} as PromiseWithResolvers<T>;
  resolvers.promise = new Promise<T>((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};
