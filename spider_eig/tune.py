V={}
def T(k,d): return V.get(k,d)
